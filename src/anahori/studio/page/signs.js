// What is only drawn on a maze: outlines, stairs, ways in and rules. The server works it all out.

import { call } from "./api.js";
import { setDrawn } from "./player/board.js";
import { rulesOf } from "./player/rules.js";

/** @import { MapRules } from "./player/rules.js" */
/** @typedef {Parameters<typeof setDrawn>[0] & MapRules & { record: string | null }} PageMaze */

/**
 * The mazes whose signs are on their way, and for each, whether it was edited since.
 * @type {WeakMap<PageMaze, boolean>}
 */
const outdated = new WeakMap();

/**
 * Plain tiles have no `record` and no rules.
 * @param {PageMaze} maze
 */
const hasSigns = (maze) => Boolean(maze.record || maze.signs?.length || rulesOf(maze).length);

/**
 * Make `maze` ready to be shown.
 * @param {PageMaze} maze
 * @param {any} signal
 */
export async function addSigns(maze, signal) {
  if (maze.signs || !hasSigns(maze)) return;
  const { clientHeight, clientWidth } = /** @type {Element} */ (document.querySelector(".stage"));
  const aspect = clientWidth / Math.max(clientHeight - 100, 1);
  setDrawn(maze, (await call("board", { maze, aspect }, signal)).drawn);
}

/**
 * Follow an edit of `maze`. One request runs at a time, as a drag makes edits faster than that.
 * @param {PageMaze} maze
 * @param {() => void} redraw
 */
export async function updateSigns(maze, redraw) {
  if (!hasSigns(maze)) return;
  const isRunning = outdated.has(maze);
  outdated.set(maze, true);
  if (isRunning) return;
  try {
    while (outdated.get(maze)) {
      outdated.set(maze, false);
      setDrawn(maze, (await call("board", { maze })).drawn);
      redraw();
    }
  } finally {
    outdated.delete(maze);
  }
}
