// The live figures of one lane: its counts above the maze, and its queue or stack below.

import { element, setText } from "./dom.js";
import { number, routeSummary, say } from "./words.js";

/** Up to this many tiles, a frontier is short enough to follow by eye. */
const SMALL_MAZE = 51 * 51;
const MOST_CHIPS = 40;

export class Scoreboard {
  counts = element("header", { class: "counts" });
  queue = element("div", { class: "queue" });

  load(maze, reel) {
    Object.assign(this, { maze, reel, figures: {} });
    const count = (name) => {
      this.figures[name] = element("b", { "data-count": name });
      return element("span", { class: `count ${name}` }, say(name), " ", this.figures[name]);
    };
    const names = reel.tracks.visited ? ["expanded", "frontier"] : reel.builds ? ["changed"] : [];
    const title = reel.method || say("size", maze.height, maze.width);
    this.outcome = element("span", { class: "outcome" });
    this.counts.replaceChildren(element("h2", {}, title), ...names.map(count), this.outcome);
    // The strip keeps its place while it is empty, so that the maze holds still.
    this.queue.hidden = maze.floor.length > SMALL_MAZE;
    this.queue.replaceChildren();
  }

  update() {
    const { reel, figures } = this;
    if (reel.builds) setText(figures.changed, number(reel.step));
    setText(this.outcome, reel.route && reel.done ? routeSummary(reel.route) : "");
    if (!reel.tracks.visited) return;
    setText(figures.expanded, number(reel.step));
    setText(figures.frontier, number(reel.frontierSize));
    if (!this.queue.hidden) this.#listFrontier();
  }

  #listFrontier() {
    const { width } = this.maze;
    const chips = Array.from(this.reel.waiting().subarray(0, MOST_CHIPS), (tile) =>
      element("li", {}, `${Math.floor(tile / width)},${tile % width}`),
    );
    const list = chips.length ? element("ol", {}, ...chips) : say("empty");
    this.queue.replaceChildren(element("b", {}, say(this.reel.frontier)), list);
  }
}
