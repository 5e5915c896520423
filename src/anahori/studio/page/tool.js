// What a press or a key does on the maze: guess, drag an end, or paint.

import { $, chosen, positiveIn } from "./controls.js";
import { clamp } from "./player/dom.js";
import { markerRadius } from "./player/overlay.js";
import { line, nearestFloor, square } from "./tiles.js";

const START = -1;

export class Tool {
  constructor(bench, rules, searcher, view) {
    Object.assign(this, { bench, rules, searcher, view });
  }

  get #paints() {
    return this.rules.mode === "edit" && chosen("tool") !== "pan";
  }

  cursor(point) {
    if (this.#endAt(point) !== undefined) return "move";
    return this.#paints || this.rules.mode === "guess" ? "crosshair" : "grab";
  }

  tap(tile) {
    if (this.rules.mode === "guess") this.searcher.guess(nearestFloor(this.bench.maze, tile));
  }

  /** The stroke that a press at `point` begins, or null to leave the press to the view. */
  grab(point) {
    const end = this.#endAt(point);
    if (end !== undefined) return this.#stroke(this.#mover(end));
    const tile = this.view.tileAt(point.x, point.y);
    if (!this.#paints || tile === null) return null;
    const stroke = this.#stroke(this.#brush(tile));
    stroke.move(tile);
    return stroke;
  }

  key(key, tile) {
    const { mode } = this.rules;
    let act;
    if (key === "enter" && mode === "guess") this.tap(tile);
    else if (key === "enter" && this.#paints) act = this.#brush(tile);
    else if (key === "s") act = this.#mover(START);
    else if (key === "g" && mode !== "guess") act = this.#mover(0);
    else return false;
    if (act) {
      const stroke = this.#stroke(act);
      stroke.move(tile);
      stroke.end();
    }
    return true;
  }

  /** `act(tile)` returns the tiles that it changed, or null if it did nothing. */
  #stroke(act) {
    const edit = this.bench.beginEdit();
    let changed = false;
    return {
      move: (tile) => {
        const tiles = act(tile);
        if (!tiles) return;
        changed = true;
        this.searcher.edited(tiles);
      },
      end: () => changed && edit.commit(),
      cancel: () => changed && edit.cancel(),
    };
  }

  /** `START`, or the index of the goal, whose marker is under `point`. */
  #endAt({ x, y }) {
    const { start, goals } = this.bench.maze;
    const gaps = [start, ...(this.rules.mode === "guess" ? [] : goals)].map((tile) => {
      const [endX, endY] = this.view.middle(tile);
      return Math.hypot(endX - x, endY - y);
    });
    const least = gaps.reduce((first, second) => Math.min(first, second));
    return least <= markerRadius(this.view) + 3 ? gaps.indexOf(least) + START : undefined;
  }

  #mover(end) {
    const { maze } = this.bench;
    return (pointed) => {
      const tile = nearestFloor(maze, pointed);
      if (tile === (end === START ? maze.start : maze.goals[end])) return null;
      if (end === START) maze.start = tile;
      else maze.goals[end] = tile;
      return [];
    };
  }

  #brush(first) {
    const { maze } = this.bench;
    const tool = chosen("tool");
    const side = clamp(Math.round($("#brush").valueAsNumber) || 1, 1, Number($("#brush").max));
    const cost = tool === "cost" ? positiveIn($("#tile-cost"), "tileCost") : 1;
    const ends = new Set([maze.start, ...maze.goals]);
    const paint = (tile) => {
      const floor = { wall: Number(ends.has(tile)), erase: 1, cost: maze.floor[tile] }[tool];
      const price = floor ? cost : 1;
      if (floor === maze.floor[tile] && price === (maze.costs?.[tile] ?? 1)) return false;
      maze.floor[tile] = floor;
      if (price !== 1) maze.costs ??= new Float64Array(maze.floor.length).fill(1);
      if (maze.costs) maze.costs[tile] = price;
      return true;
    };
    let last = first;
    return (pointed) => {
      const middles = [last, ...line(maze, last, pointed)];
      last = pointed;
      const tiles = middles.flatMap((middle) => [...square(maze, middle, side)].filter(paint));
      return tiles.length ? tiles : null;
    };
  }
}
