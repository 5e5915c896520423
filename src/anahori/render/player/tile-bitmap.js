// The tiles as pixels: one a tile, or one a square block of tiles when they are smaller than that.
// A frame repaints the blocks that changed and copies what is in view, whatever the maze's area.

import { css } from "./colours.js";
import { paintSigns } from "./signs.js";
import { FLOOR, FRONTIER, ROUTE } from "./timeline.js";

/** A tile's weight in its block's colour. An even mix would be mostly wall, and hide a thin line. */
const WEIGHTS = Int32Array.from({ length: 32 }, (_, bits) => {
  if (!(bits & FLOOR)) return 1;
  return bits & (ROUTE | FRONTIER) ? 60 : 4;
});

export class TileBitmap {
  /** A block is 2 ** shift tiles wide. */
  #shift = null;
  #canvas = document.createElement("canvas");

  constructor({ height, width }, colours, palette) {
    Object.assign(this, { height, width, colours, palette });
  }

  /** Repaint the blocks that hold any tile of the arrays in `changes`. */
  repaint(changes) {
    const shift = this.#shift;
    if (shift === null) return;
    const { width, stamps, across } = this;
    if (changes.reduce((sum, tiles) => sum + tiles.length, 0) > (this.height * width) / 2) {
      return this.#paintAll();
    }
    const stamp = ++this.stamp;
    for (const tiles of changes) {
      for (let index = 0; index < tiles.length; index++) {
        const row = (tiles[index] / width) | 0;
        const y = row >> shift;
        const x = (tiles[index] - row * width) >> shift;
        if (stamps[y * across + x] === stamp) continue;
        stamps[y * across + x] = stamp;
        this.#paint(y, x);
      }
    }
  }

  #paintAll() {
    for (let y = 0; y < this.down; y++) for (let x = 0; x < this.across; x++) this.#paint(y, x);
  }

  #paint(y, x) {
    const { colours, width } = this;
    const shift = this.#shift;
    if (shift === 0) {
      this.pixels[y * width + x] = colours.of(y * width + x);
      return;
    }
    const bottom = Math.min((y + 1) << shift, this.height);
    const right = Math.min((x + 1) << shift, width);
    let red = 0,
      green = 0,
      blue = 0,
      total = 0;
    for (let row = y << shift; row < bottom; row++) {
      for (let tile = row * width + (x << shift); tile < row * width + right; tile++) {
        const colour = colours.of(tile);
        const weight = WEIGHTS[colours.bits[tile]];
        red += (colour & 255) * weight;
        green += ((colour >> 8) & 255) * weight;
        blue += ((colour >> 16) & 255) * weight;
        total += weight;
      }
    }
    this.pixels[y * this.across + x] =
      (255 << 24) | ((blue / total) << 16) | ((green / total) << 8) | (red / total);
  }

  #setBlockSize(shift) {
    this.#shift = shift;
    this.across = ((this.width - 1) >> shift) + 1;
    this.down = ((this.height - 1) >> shift) + 1;
    this.image = new ImageData(this.across, this.down);
    this.pixels = new Int32Array(this.image.data.buffer);
    this.stamps = new Int32Array(this.pixels.length);
    this.stamp = 0;
    this.#paintAll();
  }

  draw(context, view) {
    const pixelsPerTile = view.scale * devicePixelRatio;
    const shift = Math.max(0, Math.ceil(Math.log2(0.9 / pixelsPerTile)));
    if (shift !== this.#shift) this.#setBlockSize(shift);
    const { top, bottom, left, right } = view.visible;
    const [y, x] = [top >> shift, left >> shift];
    const [down, across] = [((bottom - 1) >> shift) + 1 - y, ((right - 1) >> shift) + 1 - x];
    const canvas = this.#canvas;
    if (canvas.width < across || canvas.height < down) {
      Object.assign(canvas, { width: across, height: down });
    }
    canvas.getContext("2d").putImageData(this.image, -x, -y, x, y, across, down);
    // Hard edges on tiles of a pixel or two would make some twice as wide as others.
    context.imageSmoothingEnabled = pixelsPerTile < 3;
    const [block, side] = [2 ** shift, view.scale * 2 ** shift];
    const target = [view.x(x * block), view.y(y * block), across * side, down * side];
    context.drawImage(canvas, 0, 0, across, down, ...target);
    if (view.scale >= 10) this.#drawGrid(context, view);
    this.drawTextures(context, view);
  }

  drawTextures(context, view) {
    paintSigns(context, view, this.palette, (tile) => this.colours.bits[tile] & FLOOR, { textures: true });
  }

  #drawGrid(context, view) {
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

  drawSigns(context, view, held) {
    paintSigns(context, view, this.palette, (tile) => this.colours.bits[tile] & FLOOR, { held });
  }
}
