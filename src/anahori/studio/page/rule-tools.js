// The tools of Edit that paint arrows, ice, portals, keys and doors.

import { note } from "./notices.js";
import { sidesOf } from "./player/rules.js";
import { isInside, line } from "./tile-geometry.js";
import { say } from "./words.js";

/** @import { MapRules } from "./player/rules.js" */
/** @typedef {Required<MapRules> & { floor: Uint8Array, height: number, width: number }} Tiles */
/** @typedef {Omit<import("./history.js").Edit, "maze"> & { maze: Tiles }} Edit */

/**
 * What a tool does when a stroke comes to `tile`, having gone by `sides` from the tile `before`, and
 * when it ends on `tile`, where it `began`. Each returns whether it changed the maze.
 * @typedef {object} Tool
 * @property {(edit: Edit, tile: number, before?: number, sides?: number) => boolean} [visit]
 * @property {(edit: Edit, tile: number, began: number) => boolean} [finish]
 */

const ALL_SIDES = 15;
/** The values of `shut` that a click goes through: right, down, left, up, and no arrow. */
const ARROWS = [8, 2, 4, 1, ALL_SIDES].map((open) => ALL_SIDES ^ open);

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
        const next = ARROWS[(ARROWS.indexOf(edit.maze.shut?.[tile] ?? 0) + 1) % ARROWS.length];
        return tile === began && !edit.step() && setFlags(edit, "shut", tile, next);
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
   * @param {Tiles} maze
   */
  action(name, maze) {
    const { visit, finish } = this.tools[name];
    const tileAt = (/** @type {number[]} */ [row, col]) => row * maze.width + col;
    /** @type {[number, number][]} */
    const passed = [];
    const action = (/** @type {Edit} */ edit, /** @type {number[]} */ [row, col]) => {
      /** @type {[number, number]} */
      const end = [Math.floor(row), Math.floor(col)];
      const changed = [];
      if (!isInside(maze, end)) return null;
      for (const [y, x] of line(passed.at(-1) ?? end, end)) {
        const [last, tile] = [passed.at(-1), tileAt([y, x])];
        const before = last && tileAt(last);
        if (tile === before) continue;
        passed.push([y, x]);
        const sides = last && sidesOf([y - last[0], x - last[1]]);
        if (visit?.(edit, tile, before, sides)) changed.push(tile);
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
