"""Many agents that must not collide: `plan` for all their routes, `Crowd` for one step."""
