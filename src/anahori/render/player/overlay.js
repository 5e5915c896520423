// What is drawn over the tiles: grid lines, routes, numbers and markers.

import { css, isDark } from "./colours.js";
import { clamp } from "./dom.js";
import { FLOOR, VISITED } from "./reel.js";

export const markerRadius = (view) => clamp(view.scale * 0.44, 9, 30);

export class Overlay {
  constructor(context, view, palette) {
    Object.assign(this, { context, view, palette });
  }

  grid() {
    const { context, view } = this;
    if (view.scale < 10) return;
    const { top, bottom, left, right } = view.visible;
    const [height, width] = [(bottom - top) * view.scale, (right - left) * view.scale];
    context.fillStyle = css(this.palette.wall);
    context.globalAlpha = 0.1;
    for (let row = top + 1; row < bottom; row++) {
      context.fillRect(view.x(left), view.y(row) - 0.5, width, 1);
    }
    for (let col = left + 1; col < right; col++) {
      context.fillRect(view.x(col) - 0.5, view.y(top), 1, height);
    }
    context.globalAlpha = 1;
  }

  /** A line through `tiles` on a casing, which keeps it clear of any colour below. */
  line(tiles, colour, casing, dashed = false) {
    const { context, view } = this;
    context.beginPath();
    tiles.forEach((tile, index) => {
      const straight = tile - tiles[index - 1] === tiles[index + 1] - tile;
      if (!straight) context.lineTo(...view.middle(tile));
    });
    // A long route winds tightly, and a thick line would fill its gaps.
    const width = Math.max(view.scale * 0.3, tiles.length > 2000 ? 1.75 : 2.75);
    Object.assign(context, { lineJoin: "round", lineCap: "round" });
    this.#stroke(casing, width + 2);
    if (dashed) context.setLineDash([width, width * 2]);
    this.#stroke(colour, dashed ? width * 0.7 : width);
    context.setLineDash([]);
  }

  /** Each visited tile's number in the order of visits, and the cost of others, where they fit. */
  numbers(reel, colours, costs) {
    const { context, view, palette } = this;
    const digits = Math.max(2, String(reel.steps).length);
    const size = Math.min(view.scale * 0.42, (view.scale * 1.4) / digits);
    if (size < 7) return;
    const { top, bottom, left, right } = view.visible;
    const onRoute = new Set(reel.routeTrack ? [] : reel.route?.path.subarray(0, reel.drawn));
    this.#font(600, size);
    for (let row = top; row < bottom; row++) {
      for (let tile = row * view.width + left; tile < row * view.width + right; tile++) {
        const bits = reel.bits[tile];
        const visited = bits & VISITED;
        if (!(bits & FLOOR) || !(visited || (costs && costs[tile] !== 1))) continue;
        const [x, y] = view.middle(tile);
        if (onRoute.has(tile)) this.#disc(x, y, view.scale * 0.42, palette.route);
        const light = onRoute.has(tile) || isDark(colours.of(tile));
        context.fillStyle = light ? "white" : css(palette.wall);
        const text = visited ? reel.visitNumber(tile) : `×${Number(costs[tile].toPrecision(2))}`;
        context.fillText(text, x, y + size * 0.06, view.scale * 0.9);
      }
    }
  }

  marker(tile, letter, fill, ink) {
    const [x, y] = this.view.middle(tile);
    const radius = markerRadius(this.view);
    this.#disc(x, y, radius, fill);
    this.#stroke(ink, Math.max(1.5, radius / 9));
    this.#font(800, radius * 1.2);
    this.context.fillStyle = css(ink);
    this.context.fillText(letter, x, y + radius * 0.08);
  }

  /** A frame round a tile, large enough to find at any zoom. */
  outline(tile, colour) {
    const [x, y] = this.view.middle(tile);
    const side = Math.max(this.view.scale, 9);
    this.context.beginPath();
    this.context.roundRect(x - side / 2, y - side / 2, side, side, side / 6);
    this.#stroke(this.palette.wall, 4);
    this.#stroke(colour, 2);
  }

  #disc(x, y, radius, colour) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fillStyle = css(colour);
    this.context.fill();
  }

  #stroke(colour, lineWidth) {
    Object.assign(this.context, { strokeStyle: css(colour), lineWidth });
    this.context.stroke();
  }

  #font(weight, size) {
    const font = `${weight} ${size}px system-ui, sans-serif`;
    Object.assign(this.context, { font, textAlign: "center", textBaseline: "middle" });
  }
}
