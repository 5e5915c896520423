// The tools of Edit that paint arrows, ice, portals, keys and doors.

import { note } from "./notices.js";
import { sidesOf } from "./player/rules.js";
import { isInside, line } from "./tile-geometry.js";
import { say } from "./words.js";

/** @import { MapRules } from "./player/rules.js" */
/** @import { Board } from "./player/board.js" */
/** @typedef {{ floor: Uint8Array, height: number, width: number, hexagons?: boolean }} Ground */
/** @typedef {Required<MapRules> & Ground} Tiles */
/** @typedef {Omit<import("./history.js").Edit, "maze"> & { maze: Tiles }} Edit */

/**
 * What a tool does when a stroke comes to `tile`, having gone by `sides` from the tile `before`, and
 * when it ends on `tile`, where it `began`. Each returns whether it changed the maze.
 * @typedef {object} Tool
 * @property {(edit: Edit, tile: number, before?: number, sides?: number) => boolean} [visit]
 * @property {(edit: Edit, tile: number, began: number) => boolean} [finish]
 */

const ALL_SIDES = 15;
/** The open sides that a click goes through: clockwise from the right, and then no arrow. */
const ARROWS = { squares: [8, 2, 4, 1, ALL_SIDES], hexagons: [8, 10, 6, 4, 5, 9, ALL_SIDES] };

/**
 * @param {Edit} edit
 * @param {"shut" | "ice"} name
 * @param {number} tile
 * @param {number} value
 */
function setFlags(edit, name, tile, value) {
  const { maze } = edit;
  if (value && !maze.floor[tile]) return false;
  if (value) maze[name] ??= new Uint8Array(maze.floor.length);
  return maze[name] !== null && edit.set(maze[name], tile, value);
}

/** @type {(edit: Edit, tile: number) => boolean} */
export const paintIce = (edit, tile) => setFlags(edit, "ice", tile, 1);

/**
 * Take all rules off `tile`. A portal goes with either end, and a lock with its key or last door.
 * @param {Edit} edit
 * @param {number} tile
 */
export function clearRules(edit, tile) {
  const { maze } = edit;
  const { links, locks } = maze;
  const isApart = (/** @type {number[]} */ [source, target]) => source !== tile && target !== tile;
  if (!links.every(isApart)) maze.links = links.filter(isApart);
  if (locks.some((lock) => lock.includes(tile))) {
    maze.locks = locks.flatMap(([key, ...doors]) => {
      const left = doors.filter((door) => door !== tile);
      return key === tile || (doors.length && !left.length) ? [] : [[key, ...left]];
    });
  }
  if (maze.locks.length < locks.length) note(say("lockGone"));
  const flags = [setFlags(edit, "shut", tile, 0), setFlags(edit, "ice", tile, 0)];
  return flags.includes(true) || maze.links !== links || maze.locks !== locks;
}

export class RuleTools {
  /** The first end of a portal, until the other is clicked. @type {number | null} */
  portalEnd = null;
  /** The key that was placed or clicked last. */
  #key = -1;

  /** @type {Record<string, Tool>} */
  tools = {
    arrow: {
      visit: (edit, tile, before, sides = 0) =>
        before !== undefined &&
        [before, tile].filter((each) => setFlags(edit, "shut", each, ALL_SIDES ^ sides)).length > 0,
      finish(edit, tile, began) {
        const { shut, hexagons } = edit.maze;
        const turns = hexagons ? ARROWS.hexagons : ARROWS.squares;
        const next = turns[(turns.indexOf(ALL_SIDES ^ (shut?.[tile] ?? 0)) + 1) % turns.length];
        return tile === began && !edit.step() && setFlags(edit, "shut", tile, ALL_SIDES ^ next);
      },
    },
    portal: { finish: ({ maze }, tile, began) => this.#addPortal(maze, tile, began) },
    key: { finish: ({ maze }, tile) => this.#addKey(maze, tile) },
    door: { visit: ({ maze }, tile, before) => this.#addDoor(maze, tile, before === undefined) },
  };

  /**
   * The tile that the next stroke of the tool `name` builds on.
   * @param {string} name
   * @param {Tiles} maze
   */
  chosen(name, maze) {
    return name === "door" ? (this.#lockIn(maze)?.[0] ?? null) : this.portalEnd;
  }

  /**
   * One stroke of the tool `name`, in the form that maze-input.js runs.
   * @param {string} name
   * @param {Board & { maze: Tiles }} board
   */
  action(name, board) {
    const [{ visit, finish }, { maze }] = [this.tools[name], board];
    const tileAt = (/** @type {number[]} */ [row, col]) => row * maze.width + col;
    /** @type {[number, number][]} */
    const passed = [];
    const action = (/** @type {Edit} */ edit, /** @type {[number, number]} */ end) => {
      if (!isInside(maze, end)) return null;
      const from = passed.at(-1) ?? end;
      const isNext = board.exits(tileAt(from)).some(({ to }) => to === tileAt(end));
      const changed = [];
      for (const [row, col] of isNext ? [end] : line(from, end)) {
        const [last, tile] = [passed.at(-1), tileAt([row, col])];
        const before = last && tileAt(last);
        if (tile === before) continue;
        passed.push([row, col]);
        const [[y, x], [lastY, lastX]] = [tile, before ?? tile].map(board.centre);
        if (visit?.(edit, tile, before, sidesOf([y - lastY, x - lastX]))) changed.push(tile);
      }
      return changed.length ? changed : null;
    };
    action.finish = (/** @type {Edit} */ edit) => {
      const tiles = passed.map(tileAt);
      const last = tiles[tiles.length - 1];
      return maze.floor[last] && finish?.(edit, last, tiles[0]) ? [last] : null;
    };
    return action;
  }

  /** @param {Tiles} maze */
  #lockIn({ locks }) {
    return locks.find(([key]) => key === this.#key) ?? locks.at(-1);
  }

  /**
   * Two clicks make a portal, and so does a drag.
   * @param {Tiles} maze
   * @param {number} tile
   * @param {number} began
   */
  #addPortal(maze, tile, began) {
    const other = began === tile ? this.portalEnd : began;
    this.portalEnd = other === null ? tile : null;
    if (other === null || other === tile || !maze.floor[other]) return false;
    const ends = [tile, other];
    const rest = maze.links.filter(([from, to]) => !(ends.includes(from) && ends.includes(to)));
    maze.links = [...rest, [other, tile, 1], [tile, other, 1]];
    return true;
  }

  /**
   * @param {Tiles} maze
   * @param {number} tile
   */
  #addKey(maze, tile) {
    this.#key = tile;
    if (maze.locks.some((lock) => lock.includes(tile))) return false;
    maze.locks = [...maze.locks, [tile]];
    return true;
  }

  /**
   * A door takes the place of another lock's.
   * @param {Tiles} maze
   * @param {number} tile
   * @param {boolean} isFirst
   */
  #addDoor(maze, tile, isFirst) {
    const [lock, isKey] = [this.#lockIn(maze), maze.locks.some(([key]) => key === tile)];
    if (isFirst && isKey) this.#key = tile;
    if (isFirst && !lock) note(say("keyFirst"));
    if (!lock || isKey || lock.includes(tile) || !maze.floor[tile]) return false;
    maze.locks = maze.locks.map((each) => {
      const [key, ...doors] = each;
      return each === lock ? [key, ...doors, tile] : [key, ...doors.filter((at) => at !== tile)];
    });
    return true;
  }
}
