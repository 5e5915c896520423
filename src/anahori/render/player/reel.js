// The state of every tile at one step of a trace. reel.py describes the tracks.

export const [FLOOR, VISITED, FRONTIER, ROUTE] = [1, 2, 4, 8];

/** A route longer than this is slow to stroke and too dense to read as a line: it colours tiles. */
const LONGEST_LINE = 6000;

class Track {
  played = 0;

  constructor({ bit, tiles, times }) {
    Object.assign(this, { bit, tiles, times });
  }

  /** How many flips have happened by `step`. */
  countAt(step) {
    if (!this.times) return Math.min(step, this.tiles.length);
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.times[middle] <= step) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Make or undo flips until `count` are made, and return the tiles that changed. */
  playTo(count, bits) {
    const changed = this.tiles.subarray(Math.min(count, this.played), Math.max(count, this.played));
    const { bit } = this;
    for (let index = 0; index < changed.length; index++) bits[changed[index]] ^= bit;
    this.played = count;
    return changed;
  }
}

export class Reel {
  step = 0;
  /** How many tiles of the route are drawn. */
  drawn = 0;
  #visitNumbers;

  constructor(maze, { method = "", steps = 0, tracks = {}, initial, frontier, route } = {}) {
    Object.assign(this, { method, steps, frontier, route, builds: Boolean(initial) });
    this.bits = (initial ?? maze.floor).slice();
    this.tracks = Object.fromEntries(
      Object.entries(tracks).map(([name, track]) => [name, new Track(track)]),
    );
    if (route?.path.length > LONGEST_LINE) {
      this.routeTrack = new Track({ bit: ROUTE, tiles: route.path });
    }
  }

  /** Go to `step`, with a share of the route if that is the end. Returns arrays of changed tiles. */
  seek(step, routeShare) {
    this.step = Math.min(step, this.steps);
    this.drawn = this.done && this.route ? Math.ceil(routeShare * this.route.path.length) : 0;
    const changes = Object.values(this.tracks).map((track) =>
      track.playTo(track.countAt(this.step), this.bits),
    );
    if (this.routeTrack) changes.push(this.routeTrack.playTo(this.drawn, this.bits));
    return changes;
  }

  get done() {
    return this.step === this.steps;
  }

  /** The tiles of the route to draw as a line, if there are any. */
  get routeLine() {
    return this.routeTrack ? undefined : this.route?.path.subarray(0, this.drawn);
  }

  /** The tile that was expanded or changed last. */
  get head() {
    return (this.tracks.visited ?? this.tracks.flipped)?.tiles[this.step - 1];
  }

  get frontierSize() {
    return this.tracks.joined.played - this.tracks.left.played;
  }

  /** The tiles of the frontier, with the next to leave it first. */
  waiting() {
    const { joined, left } = this.tracks;
    const candidates =
      this.frontier === "stack"
        ? joined.tiles.slice(0, joined.played).reverse()
        : left.tiles.subarray(left.played);
    return candidates.filter((tile) => this.bits[tile] & FRONTIER);
  }

  visitNumber(tile) {
    if (!this.#visitNumbers) {
      this.#visitNumbers = new Int32Array(this.bits.length);
      this.tracks.visited.tiles.forEach((each, index) => (this.#visitNumbers[each] = index + 1));
    }
    return this.#visitNumbers[tile];
  }
}
