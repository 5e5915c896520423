// The board of a maze, of either kind. board.d.ts describes the interface.

import { CellBoard } from "./cell-board.js";
import { HexBoard } from "./hex-board.js";
import { TileBoard } from "./tile-board.js";

const boards = new WeakMap();

export function boardOf(maze) {
  const Board = "isOpen" in maze ? CellBoard : maze.hexagons ? HexBoard : TileBoard;
  if (boards.get(maze)?.constructor !== Board) boards.set(maze, new Board(maze));
  return boards.get(maze);
}

export function setDrawn(maze, parts) {
  for (const name of ["geometry", "signs", "gaps", "hexagons"].filter((each) => each in parts)) {
    Object.defineProperty(maze, name, { value: parts[name], writable: true, enumerable: false });
  }
}
