// One reel on one canvas. A race has several lanes.

import { Colours } from "./colours.js";
import { element } from "./dom.js";
import { Overlay } from "./overlay.js";
import { FLOOR, Reel } from "./reel.js";
import { Scoreboard } from "./scoreboard.js";
import { Sheet } from "./sheet.js";
import { say } from "./words.js";

const ROUTE_SECONDS = 1.4;

export class Lane {
  canvas = element("canvas", { tabindex: 0, role: "application", "aria-label": say("canvas") });
  #scoreboard = new Scoreboard();
  #routeShare = 0;
  /** What the canvas shows now. */
  #shown = null;

  constructor(view, palette) {
    Object.assign(this, { view, palette });
    this.frame = element("div", { class: "frame" }, this.canvas);
    const { counts, queue } = this.#scoreboard;
    this.root = element("section", { class: "lane" }, counts, this.frame, queue);
  }

  load(maze, reel, distances) {
    this.maze = maze;
    this.reel = new Reel(maze, reel);
    this.colours = new Colours(this.palette, maze, this.reel, distances);
    this.sheet = new Sheet(maze, this.colours);
    this.#scoreboard.load(maze, this.reel);
    this.#routeShare = 0;
    this.invalidate();
  }

  invalidate() {
    this.#shown = null;
  }

  /** Show what an edit did to `tiles` of the maze. */
  retouch(tiles) {
    const { bits } = this.reel;
    for (const tile of tiles) {
      bits[tile] = (bits[tile] & ~FLOOR) | this.maze.floor[tile];
      this.colours.gradeCost(tile);
    }
    this.sheet.repaint([tiles]);
    this.invalidate();
  }

  get drawingRoute() {
    return this.reel.done && this.reel.drawn < this.reel.route?.path.length;
  }

  /** Go to `step`. At the end of the search, the route grows by what `seconds` allow. */
  advance(step, seconds) {
    const grown = Math.min(1, this.#routeShare + seconds / ROUTE_SECONDS);
    this.#routeShare = step >= this.reel.steps ? grown : 0;
    this.sheet.repaint(this.reel.seek(step, this.#routeShare));
  }

  draw(marks) {
    const { canvas, view, reel } = this;
    const state = [reel.step, reel.drawn, view.version, marks.guess?.tile, marks.cursor].join();
    if (state === this.#shown) return;
    this.#shown = state;
    const [height, width] = [view.frame.height, view.frame.width].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.height !== height || canvas.width !== width) {
      Object.assign(canvas, { height, width });
    }
    // Stretched by even a fraction of a pixel, the canvas would blur.
    canvas.style.width = `${width / devicePixelRatio}px`;
    const context = canvas.getContext("2d");
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(devicePixelRatio, devicePixelRatio);
    this.sheet.draw(context, view);
    this.#annotate(new Overlay(context, view, this.palette), marks);
    this.#scoreboard.update();
  }

  #annotate(overlay, { guess, cursor, hidesGoals }) {
    const { maze, reel, palette } = this;
    const { route } = reel;
    overlay.grid();
    const line = reel.routeLine;
    if (line?.length) {
      const reach = line.length < route.path.length ? line.length : Infinity;
      if (guess?.path) overlay.detour(guess.path.subarray(0, reach));
      overlay.route(line, overlay.numberSize(reel) > 0 && (reel.steps > 0 || maze.costs !== null));
    }
    overlay.numbers(reel, this.colours, maze.costs);
    if (!reel.done && reel.step) overlay.outline(reel.head, palette.route);
    if (guess) overlay.marker(guess.tile, "?", palette.floor, palette.wall);
    if (reel.done || !reel.builds) {
      // Where a flood ends is the answer, so that goal waits for the end.
      const own = hidesGoals ? [] : maze.goals;
      const goals = route?.floods ? route.path.slice(reel.done ? -1 : Infinity) : own;
      for (const goal of goals) overlay.marker(goal, "G", palette.goal, palette.wall);
      if (maze.start !== null) overlay.marker(maze.start, "S", palette.start, palette.floor);
    }
    if (cursor !== null) overlay.outline(cursor, palette.goal);
  }
}
