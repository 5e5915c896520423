// The board of a maze, of either kind. board.d.ts describes the interface.

import { CellBoard } from "./cell-board.js";
import { TileBoard } from "./tile-board.js";

const boards = new WeakMap();

export function boardOf(maze) {
  if (!boards.has(maze)) boards.set(maze, new ("isOpen" in maze ? CellBoard : TileBoard)(maze));
  return boards.get(maze);
}

export function setDrawn(maze, parts) {
  for (const name of ["geometry", "signs", "gaps"].filter((each) => each in parts)) {
    Object.defineProperty(maze, name, { value: parts[name], writable: true, enumerable: false });
  }
}
