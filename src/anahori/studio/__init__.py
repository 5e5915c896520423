"""The studio: a page that replays searches and generators, and the local server behind it."""
