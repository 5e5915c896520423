// A maze of cells as pixels. Filling small cells here is many times faster than on a canvas.

import { blend, pixel } from "./colours.js";

export class CellPixels {
  /** The outline that is being filled, as x and y in pixels. */
  #outline = new Float64Array(512);
  #length = 0;

  constructor(board, colours, isOpen, palette) {
    Object.assign(this, { board, colours, isOpen, backing: pixel(palette.backing) });
    this.wall = pixel(palette.wall);
  }

  /** Paint the floors of `cells` under `walls`, an image of the walls alone, which becomes `image`. */
  paintAll(cells, view, walls) {
    // An image's own sizes are slow to read.
    Object.assign(this, { image: walls, height: walls.height, width: walls.width });
    const pixels = (this.pixels = new Int32Array(walls.data.buffer));
    /** How much of each pixel is wall, out of 255. */
    const cover = (this.cover = new Uint8Array(pixels.length));
    for (let index = 0; index < pixels.length; index++) cover[index] = pixels[index] >>> 24;
    this.scale = view.scale * devicePixelRatio;
    [this.left, this.top] = [view.x(0), view.y(0)].map((offset) => offset * devicePixelRatio);
    if (this.board.geometry.inset) for (const cell of cells) this.#paintBacking(cell);
    for (const cell of cells) this.paint(cell);
  }

  paint(cell) {
    const { firstSide, corners, bulge, inset } = this.board.geometry;
    const colour = this.colours.of(cell);
    for (let side = firstSide[cell]; side < firstSide[cell + 1]; side++) {
      this.#add(corners[2 * side], corners[2 * side + 1]);
      if (this.board.isBent(bulge[side], this)) this.#addArc(cell, side);
    }
    this.#fill(colour);
    if (inset) this.#paintCorridors(cell, colour);
  }

  /** Draw or rub out the wall on `side`, as a straight line of `width` in the board's unit. */
  setWall(side, isWall, width) {
    const { board, cover, scale } = this;
    const { corners } = board.geometry;
    const [from, to] = [2 * side, 2 * board.following(side)];
    const [x, y] = [this.left + corners[from] * scale, this.top + corners[from + 1] * scale];
    const across = (corners[to] - corners[from]) * scale;
    const down = (corners[to + 1] - corners[from + 1]) * scale;
    const [length, reach] = [Math.hypot(across, down), (width * scale) / 2 + 0.5];
    const bottom = Math.min(this.height, y + Math.max(down, 0) + reach);
    const left = Math.max(0, Math.floor(x + Math.min(across, 0) - reach));
    const right = Math.min(this.width, x + Math.max(across, 0) + reach);
    for (let row = Math.max(0, Math.floor(y + Math.min(down, 0) - reach)); row < bottom; row++) {
      for (let col = left; col < right; col++) {
        const along = ((col + 0.5 - x) * across + (row + 0.5 - y) * down) / length ** 2;
        const aside = Math.abs((col + 0.5 - x) * down - (row + 0.5 - y) * across) / length;
        // The ends are left alone, as other walls meet there.
        if (along < 0.1 || along > 0.9 || aside > reach) continue;
        cover[row * this.width + col] = isWall ? 255 * Math.min(1, reach - aside) : 0;
      }
    }
    this.paint(board.cellOf[side]);
  }

  /** Where cells stand apart, a grey behind them tells the gaps from the corridors. */
  #paintBacking(cell) {
    const { firstSide, corners, centres, inset } = this.board.geometry;
    const [x, y, growth] = [centres[2 * cell], centres[2 * cell + 1], 1.01 / (1 - 2 * inset)];
    for (let side = firstSide[cell]; side < firstSide[cell + 1]; side++) {
      this.#add(x + (corners[2 * side] - x) * growth, y + (corners[2 * side + 1] - y) * growth);
    }
    this.#fill(this.backing);
  }

  #paintCorridors(cell, colour) {
    const { board } = this;
    const { edge, depth } = board.geometry;
    const { gaps = [] } = board.maze;
    for (const side of board.sides(cell)) {
      if (!(edge[side] < 0 ? gaps.includes(side) : this.isOpen[edge[side]])) continue;
      // A corridor overlaps its neighbours a little, which leaves no seam.
      const [near, far] = [-0.2 / this.scale, depth[side] + 0.2 / this.scale];
      const [down, across] = board.outward(side);
      const [[top, left], [bottom, right]] = [board.start(side), board.end(side)];
      this.#add(left + across * near, top + down * near);
      this.#add(left + across * far, top + down * far);
      this.#add(right + across * far, bottom + down * far);
      this.#add(right + across * near, bottom + down * near);
      this.#fill(colour);
    }
  }

  #add(x, y) {
    this.#outline[this.#length++] = this.left + x * this.scale;
    this.#outline[this.#length++] = this.top + y * this.scale;
  }

  #addArc(cell, side) {
    const [[row, col], [y, x]] = [this.board.pole(cell), this.board.start(side)];
    const [radius, from] = [Math.hypot(y - row, x - col), Math.atan2(y - row, x - col)];
    const sweep = 4 * Math.atan(this.board.geometry.bulge[side]);
    for (let part = 1; part < 8; part++) {
      const angle = from + (sweep * part) / 8;
      this.#add(col + radius * Math.cos(angle), row + radius * Math.sin(angle));
    }
  }

  /** Fill the pixels whose centres are inside the outline, row by row, and begin a new outline. */
  #fill(colour) {
    const outline = this.#outline;
    const length = this.#length;
    const { pixels, cover, wall } = this;
    const { height, width } = this;
    this.#length = 0;
    let top = Infinity,
      bottom = -Infinity;
    for (let at = 1; at < length; at += 2) {
      top = Math.min(top, outline[at]);
      bottom = Math.max(bottom, outline[at]);
    }
    for (let row = Math.max(0, Math.round(top)); row < Math.min(height, bottom); row++) {
      const y = row + 0.5;
      let count = 0;
      for (let at = 0, before = length - 2; at < length; before = at, at += 2) {
        if (outline[at + 1] <= y === outline[before + 1] <= y) continue;
        const share = (y - outline[at + 1]) / (outline[before + 1] - outline[at + 1]);
        const x = outline[at] + share * (outline[before] - outline[at]);
        let slot = count++;
        for (; slot > 0 && crossings[slot - 1] > x; slot--) crossings[slot] = crossings[slot - 1];
        crossings[slot] = x;
      }
      for (let at = 0; at < count; at += 2) {
        // The slight overlap leaves no seam where two outlines meet on a pixel's centre.
        const first = row * width + Math.max(0, Math.round(crossings[at] - 0.1));
        const end = row * width + Math.min(width, Math.round(crossings[at + 1] + 0.1));
        for (let index = first; index < end; index++) {
          pixels[index] = cover[index] ? blend(colour, wall, cover[index] + 1) : colour;
        }
      }
    }
  }
}

/** Where one row of pixels crosses the outline, from left to right. */
const crossings = new Float64Array(16);
