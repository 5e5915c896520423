// What is drawn over the maze: routes, numbers and markers.

import { css, isDark } from "./colours.js";
import { clamp, setFont } from "./dom.js";
import { coveredBySigns } from "./signs.js";
import { FLOOR, VISITED } from "./timeline.js";

export const markerRadius = (view) => clamp(view.scale * view.board.room * 0.44, 9, 30);

export class Overlay {
  constructor(context, view, palette) {
    Object.assign(this, { context, view, palette });
  }

  /** A thin line with a light border, or if the tiles are `numbered`, a band behind the numbers. */
  route(tiles, numbered) {
    const { view, palette } = this;
    this.#trace(tiles);
    // A long route winds tightly, and a thick line would fill its gaps.
    const width = Math.max(view.scale * view.board.room * (numbered ? 0.76 : 0.3), tiles.length > 2000 ? 1.75 : 2.75);
    if (!numbered) this.#stroke(palette.floor, width + 2);
    this.#stroke(palette.route, width);
  }

  guessRoute(tiles) {
    const width = Math.max(this.view.scale * 0.12, 2);
    this.#trace(tiles);
    this.#stroke(this.palette.wall, width + 2);
    this.context.setLineDash([width, width * 2.5]);
    this.#stroke(this.palette.floor, width);
    this.context.setLineDash([]);
  }

  /** Where a person has walked. */
  trail(tiles) {
    this.#trace(tiles);
    this.#stroke(this.palette.visited, Math.max(this.view.scale * this.view.board.room * 0.45, 3));
  }

  hint(tiles) {
    const width = Math.max(this.view.scale * this.view.board.room * 0.24, 3);
    this.#trace(tiles);
    this.context.setLineDash([0, width * 1.9]);
    this.#stroke(this.palette.floor, width + 2);
    this.#stroke(this.palette.route, width);
    this.context.setLineDash([]);
  }

  walker(tile) {
    this.marker(tile, "", this.palette.route, this.palette.wall);
  }

  /** The sign of the key that leads from `tile` in `direction`. */
  key(tile, [down, across], sign) {
    const [x, y] = this.view.middle(tile);
    const reach = markerRadius(this.view) + 10;
    this.#disc([x + across * reach, y + down * reach], 7.5, sign, this.palette.floor, this.palette.wall);
  }

  /** The size of the font for `timeline`'s numbers, or 0 if they would be too small to read. */
  numberSize(timeline) {
    const scale = this.view.scale * this.view.board.room;
    const size = Math.min((scale * 1.45) / String(timeline.steps).length, scale / 2, 4 + scale * 0.28);
    return size < 7 ? 0 : size;
  }

  /** Each visited tile's number in the order of visits, and the cost of the others. */
  numbers(timeline, colours, costs) {
    const { context, view, palette } = this;
    const size = this.numberSize(timeline);
    if (!size) return;
    const onRoute = new Set(timeline.routeLine);
    const covered = coveredBySigns(view.board);
    setFont(this.context, 600, size);
    for (const tile of view.board.placesIn(view.visible)) {
      const bits = timeline.bits[tile];
      const visited = bits & VISITED;
      if (!(bits & FLOOR) || !(visited || (costs && costs[tile] !== 1))) continue;
      // Strands are too thin to stand behind numbers.
      if ((timeline.route?.course && onRoute.has(tile)) || covered[tile]) continue;
      const [x, y] = view.middle(tile);
      context.fillStyle = onRoute.has(tile) || isDark(colours.of(tile)) ? "white" : css(palette.wall);
      const text = visited ? timeline.visitNumber(tile) : `×${Number(costs[tile].toPrecision(2))}`;
      context.fillText(text, x, y + size * 0.06, view.scale * 0.9);
    }
  }

  marker(tile, letter, fill, ink) {
    this.#disc(this.view.middle(tile), markerRadius(this.view), letter, fill, ink);
  }

  #disc([x, y], radius, letter, fill, ink) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fillStyle = css(fill);
    this.context.fill();
    this.#stroke(ink, Math.max(1.5, radius / 9));
    setFont(this.context, 800, radius * 1.2);
    this.context.fillStyle = css(ink);
    this.context.fillText(letter, x, y + radius * 0.08);
  }

  /** A frame round a tile, large enough to find at any zoom. */
  outline(tile, colour) {
    const [x, y] = this.view.middle(tile);
    const side = Math.max(this.view.scale * this.view.board.room - 4, 9);
    this.context.beginPath();
    this.context.roundRect(x - side / 2, y - side / 2, side, side, side / 6);
    this.#stroke(this.palette.wall, 4);
    this.#stroke(colour, 2);
  }

  /** One of the board's `walls`, which a click would open or close. */
  wall({ side, cell }) {
    const { context, view, palette } = this;
    if (side === undefined) return this.outline(cell, palette.frontier);
    context.beginPath();
    context.lineCap = "round";
    view.board.traceSide(context, view, side);
    context.globalAlpha = 0.7;
    this.#stroke(palette.frontier, Math.max(view.scale * 0.26, 3));
    context.globalAlpha = 1;
  }

  #trace(tiles) {
    const { context, view } = this;
    Object.assign(context, { lineJoin: "round", lineCap: "round" });
    context.beginPath();
    view.board.trace(context, view, tiles);
  }

  #stroke(colour, lineWidth) {
    Object.assign(this.context, { strokeStyle: css(colour), lineWidth });
    this.context.stroke();
  }
}
