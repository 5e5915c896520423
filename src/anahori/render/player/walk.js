// One person's walk through a maze on any board. game/walk.py has the same rules for a terminal.

import { Rules, rulesOf } from "./rules.js";
import { FRONTIER, VISITED } from "./timeline.js";

const HINT_STEPS = 6;

/** A breadth-first flood: the places in the `order` reached, and the `steps` to each, or -1. */
export function flood(board, sources) {
  const steps = new Int32Array(board.count).fill(-1);
  const order = [...sources];
  for (const source of sources) steps[source] = 0;
  for (const place of order) {
    for (const { to } of board.exits(place)) {
      if (steps[to] >= 0) continue;
      steps[to] = steps[place] + 1;
      order.push(to);
    }
  }
  return { order, steps };
}

/** Every step counts 1, whatever it costs, and none is diagonal. */
export class Walk {
  /** Without rules, the steps from each place to the nearest goal. */
  #left;
  /** The states that are known to lead to a goal. */
  #hopeful = new Set();
  #state;

  constructor(board, start, goals) {
    Object.assign(this, { board, start, goals: new Set(goals), rules: new Rules(board), gaveUp: false });
    if (!rulesOf(board.maze).length) this.#left = flood(board, goals).steps;
    /** It is -1 if there is no route, or the search for one `gaveUp`. */
    this.shortest = this.#left?.[start] ?? this.#routeFrom(this.rules.after([start])).length - 1;
    this.restart();
  }

  /** Begin again, or go on from an earlier walk's `path`. */
  restart({ path = [this.start], hinted = [], hints = 0 } = {}) {
    Object.assign(this, { path, hinted, hints });
    this.#state = this.rules.after(path);
    this.isStuck = false;
    this.#checkStuck();
  }

  get place() {
    return this.path.at(-1);
  }

  get steps() {
    return this.path.length - 1;
  }

  get hasArrived() {
    return this.goals.has(this.place);
  }

  /** For each lock, whether its key is held. */
  get held() {
    return this.rules.held(this.#state);
  }

  get exits() {
    return this.hasArrived ? [] : this.rules.steps(this.#state);
  }

  get links() {
    return this.exits.filter(({ isLink }) => isLink);
  }

  /** Take one of `exits`, and slide on over any ice. */
  take(exit) {
    do {
      this.path.push(exit.to);
      this.#state = exit.state;
      this.hinted = this.hinted[0] === exit.to ? this.hinted.slice(1) : [];
      [exit] = this.exits;
    } while (exit?.isForced);
    this.#checkStuck();
  }

  /** Take `exit`, and follow the corridor round its bends to a fork, a dead end, stairs, ice or a portal. */
  run(exit) {
    for (const passed = new Set(); !passed.has(this.place); ) {
      passed.add(this.place);
      const before = this.steps;
      this.take(exit);
      const onward = this.exits.filter(({ to, isLink }) => isLink || to !== this.path.at(-2));
      [exit] = onward;
      const hasSlid = this.steps > before + 1 || this.board.maze.ice?.[this.place];
      if (onward.length !== 1 || !exit.direction || hasSlid) return;
    }
  }

  hint() {
    if (this.shortest < 0 || this.hasArrived || this.isStuck) return;
    this.hinted = this.#routeFrom(this.#state, HINT_STEPS).slice(1, HINT_STEPS + 1);
    this.hints++;
  }

  #isGoal = (state) => this.goals.has(this.rules.placeOf(state));

  /** The way back to a hopeful state is mostly one step, so this seldom searches far. */
  #checkStuck() {
    if (this.#left || this.shortest < 0 || this.gaveUp || this.isStuck) return;
    const { route } = this.#search(this.#state, (state) => this.#hopeful.has(state) || this.#isGoal(state));
    this.isStuck = !route.length && !this.gaveUp;
  }

  #search(first, isEnd) {
    const found = this.rules.search(first, isEnd);
    for (const state of found.route) this.#hopeful.add(state);
    this.gaveUp ||= found.gaveUp;
    return found;
  }

  /** The places of a shortest route from `state`: at least `count` steps of it, if it has so many. */
  #routeFrom(state, count = Infinity) {
    const left = this.#left;
    if (!left) return this.#search(state, this.#isGoal).route.map((each) => this.rules.placeOf(each));
    const route = [this.rules.placeOf(state)];
    for (let [place] = route; left[place] > 0 && route.length <= count; route.push(place)) {
      place = this.board.exits(place).find(({ to }) => left[to] < left[place]).to;
    }
    return route;
  }

  /** The walk with all its wandering, in the form of render/timeline.py. */
  timeline(method) {
    const tracks = { ...visits(this.path.slice(0, -1)), joined: track(FRONTIER, []), left: track(FRONTIER, []) };
    return { method, steps: this.steps, tracks, frontier: "walker", route: routeOf(this.path) };
  }

  /** Breadth-first search from the start, to race where there is no server to ask for another. */
  bfsTimeline() {
    const { rules } = this;
    const { order, parents, end: steps, route } = rules.search(rules.after([this.start]), this.#isGoal);
    const places = order.map((state) => rules.placeOf(state));
    // A place is on the frontier until its first state leaves.
    const firsts = new Map();
    places.forEach((place, index) => firsts.has(place) || firsts.set(place, index));
    const [joined, indexes] = [[...firsts.keys()], [...firsts.values()]];
    const tracks = {
      ...visits(places.slice(0, steps)),
      joined: track(FRONTIER, joined, indexes.map((index) => parents[index] + 1)),
      left: track(FRONTIER, joined, indexes.map((index) => Math.min(index, steps) + 1)),
    };
    return { method: "bfs", steps, tracks, frontier: "queue", route: routeOf(route.map((state) => rules.placeOf(state))) };
  }
}

/** The tracks that mark each of `places` in turn. A second visit flips twice, so the mark stays. */
function visits(places) {
  const [seen, again] = [new Set(), []];
  places.forEach((place, index) => (seen.has(place) ? again.push(index) : seen.add(place)));
  const revisited = track(VISITED, again.map((index) => places[index]), again.map((index) => index + 1));
  return { visited: track(VISITED, places), revisited };
}

const track = (bit, tiles, times) => ({ bit, tiles: Int32Array.from(tiles), times: times && Int32Array.from(times) });
const routeOf = (path) => ({ path: Int32Array.from(path), cost: path.length - 1 });
