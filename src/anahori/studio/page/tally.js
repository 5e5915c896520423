// The score of guesses since the page was loaded. A maze counts once, when its answer first shows.

import { boardOf } from "./player/board.js";
import { kept } from "./recent-store.js";

const answered = (kept.answered ??= new Set());
const percents = (kept.percents ??= []);

/** A hash (FNV-1a) of all that decides which place is farthest, but for the moves. */
function keyOf(maze) {
  const { width, start, costs, shut, ice, links, locks } = maze;
  let hash = 0x811c9dc5;
  const add = (values) => {
    for (let at = 0; at < values.length; at++) hash = Math.imul(hash ^ values[at], 0x01000193);
  };
  add(boardOf(maze).open);
  if (costs) add(new Int32Array(costs.buffer, costs.byteOffset, 2 * costs.length));
  for (const flags of [shut, ice]) if (flags?.some(Boolean)) add(flags);
  return JSON.stringify([hash, width, start, links, locks]);
}

/** The answer to `maze` is on show. `percent` is the score of the guess, if there was one. */
export function recordAnswer(maze, percent) {
  const key = keyOf(maze);
  if (!answered.has(key) && percent !== undefined) percents.push(percent);
  answered.add(key);
}

export function tally() {
  const total = percents.reduce((sum, each) => sum + each, 0);
  return { rounds: percents.length, average: Math.round(total / percents.length) };
}
