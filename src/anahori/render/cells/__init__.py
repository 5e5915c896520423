"""The board of a `CellMaze`. It reads the geometry alone, and so draws any grid."""
