// One timeline on one canvas. A race has several lanes.

import { Colours } from "./colours.js";
import { drawCourse } from "./course.js";
import { element } from "./dom.js";
import { Overlay } from "./overlay.js";
import { FLOOR, Timeline } from "./timeline.js";
import { Counters } from "./counters.js";
import { say } from "./words.js";

const ROUTE_SECONDS = 1.4;

export class Lane {
  canvas = element("canvas", { tabindex: 0, role: "application", "aria-label": say("canvas") });
  #counters = new Counters();
  #routeShare = 0;
  /** What the canvas shows now. */
  #shown = null;

  /** `redraw` asks for a frame. */
  constructor(view, palette, redraw) {
    Object.assign(this, { view, palette, redraw });
    this.frame = element("div", { class: "frame" }, this.canvas);
    const { counts, legend, queue } = this.#counters;
    this.root = element("section", { class: "lane" }, counts, this.frame, legend, queue);
  }

  load(maze, timeline, distances) {
    const { board } = this.view;
    this.maze = maze;
    this.timeline = new Timeline(board, timeline);
    this.colours = new Colours(this.palette, maze, this.timeline, distances);
    this.picture = board.picture(this.colours, this.timeline, this.palette);
    this.picture.onchange = () => {
      this.invalidate();
      this.redraw();
    };
    this.#counters.load(board, this.timeline, this.palette);
    this.#routeShare = 0;
    this.invalidate();
  }

  invalidate() {
    this.#shown = null;
  }

  /** Show what an edit did to `tiles` of the maze. */
  repaintTiles(tiles) {
    const { bits } = this.timeline;
    for (const tile of tiles) {
      bits[tile] = (bits[tile] & ~FLOOR) | this.view.board.floor[tile];
      this.colours.shadeCost(tile);
    }
    this.picture.repaint([tiles]);
    this.invalidate();
  }

  get drawingRoute() {
    return this.timeline.done && this.timeline.routeDrawn < this.timeline.route?.path.length;
  }

  /** Go to `step`. At the end of the search, the route grows by what `seconds` allow. */
  advance(step, seconds) {
    const grown = Math.min(1, this.#routeShare + seconds / ROUTE_SECONDS);
    this.#routeShare = step >= this.timeline.steps ? grown : 0;
    this.picture.repaint(this.timeline.seek(step, this.#routeShare));
  }

  draw(marks) {
    const { canvas, view, timeline } = this;
    const { step, routeDrawn } = timeline;
    const { guess, cursor, wall, game } = marks;
    const marked = [guess?.tile, guess?.path?.length, cursor, wall?.edge, wall?.side, game?.version];
    const state = [step, routeDrawn, view.version, marked].join();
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
    this.picture.draw(context, view);
    const overlay = new Overlay(context, view, this.palette);
    if (game) game.draw(overlay, this.picture);
    else this.#annotate(overlay, marks);
    this.#counters.update();
  }

  #annotate(overlay, { guess, cursor, wall, hidesGoals }) {
    const { maze, timeline, palette } = this;
    const { route } = timeline;
    const line = timeline.routeLine;
    if (line?.length) {
      const reach = line.length < route.path.length ? line.length : Infinity;
      if (guess?.path) overlay.guessRoute(guess.path.subarray(0, reach));
      const hasNumbers = timeline.steps > 0 || maze.costs !== null;
      if (route.course) drawCourse(overlay.context, this.view, palette, line, route.course);
      else overlay.route(line, hasNumbers && overlay.numberSize(timeline) > 0);
    }
    overlay.numbers(timeline, this.colours, maze.costs);
    this.picture.drawSigns(overlay.context, this.view);
    if (wall) overlay.wall(wall);
    const head = timeline.done ? undefined : timeline.head;
    if (head !== undefined && !timeline.isWalk) overlay.outline(head, palette.route);
    if (guess) overlay.marker(guess.tile, "?", palette.floor, palette.wall);
    if (timeline.done || !timeline.isConstruction) {
      // A flood's goal is its answer, so it is drawn only when the replay ends.
      const own = hidesGoals ? [] : maze.goals;
      const goals = route?.isFlood ? route.path.slice(timeline.done ? -1 : Infinity) : own;
      for (const goal of goals) overlay.marker(goal, "G", palette.goal, palette.wall);
      if (maze.start !== null) overlay.marker(maze.start, "S", palette.start, palette.floor);
    }
    if (head !== undefined && timeline.isWalk) overlay.walker(head);
    if (cursor !== null) overlay.outline(cursor, palette.goal);
  }
}
