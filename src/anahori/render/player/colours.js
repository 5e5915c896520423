// The colour of a tile, as the 32 bits of an ImageData pixel. The palette comes from Python.

import { FLOOR, FRONTIER, ROUTE, RULED_OUT, VISITED } from "./timeline.js";

export const pixel = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;
export const css = (colour) => `rgb(${colour.join(" ")})`;

/** `first` moved `share`/256 of the way to `second`, on red and blue together, then green. */
export function blend(first, second, share) {
  const mixed = (mask) => (((first & mask) * (256 - share) + (second & mask) * share) >>> 8) & mask;
  return (255 << 24) | mixed(0xff00ff) | mixed(0x00ff00);
}

export function isDark(colour) {
  return 2 * (colour & 255) + 7 * ((colour >> 8) & 255) + ((colour >> 16) & 255) < 1250;
}

export class Colours {
  constructor(palette, maze, timeline, distances) {
    this.bits = timeline.bits;
    this.byBits = Int32Array.from({ length: 32 }, (_, bits) => {
      if (!(bits & FLOOR)) return pixel(palette.wall);
      if (bits & ROUTE) return pixel(palette.route);
      if (bits & FRONTIER) return pixel(palette.frontier);
      if (bits & RULED_OUT) return pixel(palette.ruledOut);
      return pixel(bits & VISITED ? palette.visited : palette.floor);
    });
    this.heat = Int32Array.from(palette.heat, pixel);
    this.distances = timeline.route?.isFlood ? distances : null;
    this.shadesPerUnit = (this.heat.length - 1) / (timeline.route?.cost || 1);
    this.costColour = pixel(palette.cost);
    this.maze = maze;
    [this.ice, this.visitedIce] = [palette.ice, palette.visitedIce].map(pixel);
    this.costs = maze.costs;
    this.costShades = null;
    if (this.costs) this.#shadeCosts();
  }

  /** The scale runs from 1 to 9 at least, so that painting a cost leaves the others' shades. */
  #shadeCosts() {
    const { costs } = this;
    let [low, high] = [1, 9];
    for (let tile = 0; tile < costs.length; tile++) {
      if (costs[tile] < low) low = costs[tile];
      else if (costs[tile] > high) high = costs[tile];
    }
    this.logLow = Math.log(low);
    this.perLog = 150 / (Math.log(high) - this.logLow);
    this.costShades = new Uint8ClampedArray(costs.length);
    for (let tile = 0; tile < costs.length; tile++) this.shadeCost(tile);
  }

  shadeCost(tile) {
    if (this.costs) this.costShades[tile] = (Math.log(this.costs[tile]) - this.logLow) * this.perLog;
  }

  of(tile) {
    const colour = this.#withoutIce(tile);
    const bits = this.bits[tile];
    if (!this.maze.ice?.[tile] || !(bits & FLOOR) || bits >= FRONTIER) return colour;
    if (colour === this.byBits[bits]) return bits & VISITED ? this.visitedIce : this.ice;
    return blend(colour, this.visitedIce, 102);
  }

  #withoutIce(tile) {
    const bits = this.bits[tile];
    if (this.distances !== null && bits === (FLOOR | VISITED)) {
      return this.heat[(this.distances[tile] * this.shadesPerUnit + 0.5) | 0];
    }
    if (this.costShades !== null && bits & FLOOR && bits < FRONTIER) {
      return blend(this.byBits[bits], this.costColour, this.costShades[tile]);
    }
    return this.byBits[bits];
  }
}
