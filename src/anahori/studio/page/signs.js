// What is only drawn on a maze: outlines, stairs, ways in and locks. The server works it all out.

import { call } from "./api.js";
import { note } from "./notices.js";
import { setDrawn } from "./player/board.js";
import { say } from "./words.js";

/** @typedef {Parameters<typeof setDrawn>[0] & { record: string | null }} PageMaze */

/**
 * For each maze that can be drawn: the locks that stand, and the request for its latest signs.
 * @type {WeakMap<PageMaze, { locks: number, request?: AbortController }>}
 */
const states = new WeakMap();

/**
 * Make `maze` ready to be shown. Plain tiles have no `record`, and need nothing.
 * @param {PageMaze} maze
 * @param {any} signal
 */
export async function addSigns(maze, signal) {
  if (!maze.record || states.has(maze)) return;
  const { clientHeight, clientWidth } = /** @type {Element} */ (document.querySelector(".stage"));
  const aspect = clientWidth / Math.max(clientHeight - 100, 1);
  const { drawn, locks } = await call("board", { maze, aspect }, signal);
  setDrawn(maze, drawn);
  states.set(maze, { locks });
}

/**
 * Follow an edit of `maze`, and say if it has cost a lock.
 * @param {PageMaze} maze
 */
export async function updateSigns(maze) {
  const state = states.get(maze);
  if (!state) return;
  state.request?.abort();
  state.request = new AbortController();
  const { drawn, locks } = await call("board", { maze }, /** @type {any} */ (state.request.signal));
  setDrawn(maze, drawn);
  if (locks < state.locks) note(say("lockGone"));
  state.locks = locks;
}
