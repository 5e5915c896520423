"""Pictures of a scene, in one palette. Tile geometry stays in here."""
