"""The board of a `Maze`: square tiles, drawn as a bitmap or with thin walls."""
