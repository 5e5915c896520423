// A maze of cells as an image the size of the view, and its signs on a canvas of their own.
//
// A frame repaints the cells and walls that changed. Where many cells are in view, painting them
// all takes several frames, so a pan or a zoom moves the old image until it pauses.

import { CellPixels } from "./cell-pixels.js";
import { css } from "./colours.js";
import { setFont } from "./dom.js";
import { paintSigns } from "./signs.js";
import { say } from "./words.js";

/** Up to so many cells in view are painted afresh within one frame. */
const FEW_CELLS = 2500;
const PAUSE_MILLISECONDS = 150;
/** In the board's unit. */
const WALL_WIDTH = 0.14;
/** Cells to a stroke. Browsers are slow on one long path. */
const BATCH = 64;

export class CellPicture {
  /** Called when the picture has something new to show. */
  onchange = () => {};
  #pixels;
  /** The walls are stroked on `#scratch`, and it holds the image while that is being moved. */
  #scratch = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  #signs = document.createElement("canvas").getContext("2d");
  /** The view that the image shows, frozen, or null if it is to be painted afresh. */
  #view = null;
  /** The edges that the image shows as open, and the signs that go with it. */
  #shownOpen;
  #shownSigns;
  #seenVersion;
  #timer;

  constructor(board, colours, isOpen, palette) {
    Object.assign(this, { board, isOpen, palette });
    this.#pixels = new CellPixels(board, colours, isOpen, palette);
  }

  repaint(changes) {
    if (!this.#view) return;
    for (const cells of changes) for (const cell of cells) this.#pixels.paint(cell);
  }

  draw(context, view) {
    if (!context.canvas.width || !context.canvas.height) return;
    const edges = this.#view ? this.#changedEdges() : [];
    const { signs } = this.board.maze;
    if (edges.length || view.version !== this.#seenVersion || signs !== this.#shownSigns) {
      clearTimeout(this.#timer);
      const { top, bottom, left, right } = view.visible;
      const share = ((bottom - top) * (right - left)) / (view.height * view.width);
      if (share * this.board.count <= FEW_CELLS) this.#view = null;
      else if (this.#view) this.#timer = setTimeout(() => this.#refresh(), PAUSE_MILLISECONDS);
    }
    [this.#seenVersion, this.#shownSigns] = [view.version, signs];
    if (this.#view) this.#patchWalls(edges);
    else this.#paintAll(view, context.canvas);
    const isMoved = this.#view.version !== view.version;
    (isMoved ? this.#scratch : context).putImageData(this.#pixels.image, 0, 0);
    if (isMoved) this.#show(this.#scratch, context, view);
  }

  drawSigns(context, view) {
    if (this.#view && this.#signs.canvas.width) this.#show(this.#signs, context, view);
  }

  #refresh() {
    this.#view = null;
    this.onchange();
  }

  #show({ canvas }, context, view) {
    const old = this.#view;
    const zoom = view.scale / old.scale;
    const [x, y] = [view.x(0) - old.x(0) * zoom, view.y(0) - old.y(0) * zoom];
    const ratio = zoom / old.pixelRatio;
    context.drawImage(canvas, x, y, canvas.width * ratio, canvas.height * ratio);
  }

  #changedEdges() {
    const [{ isOpen }, shown, edges] = [this, this.#shownOpen, []];
    for (let edge = 0; edge < shown.length; edge++) {
      if (shown[edge] !== isOpen[edge]) edges.push(edge);
    }
    for (const edge of edges) shown[edge] = isOpen[edge];
    return edges;
  }

  #paintAll(view, { height, width }) {
    const { board } = this;
    const { firstSide, edge, twin, wraps, inset } = board.geometry;
    const hasSigns = board.layers > 1 || board.maze.signs?.length > 0;
    const cells = board.placesIn(view.visible);
    this.#view = view.frozen();
    this.#shownOpen = this.isOpen.slice();
    const [walls, signs] = [this.#scratch, this.#signs];
    signs.canvas.width = 0;
    for (const layer of hasSigns ? [walls, signs] : [walls]) {
      Object.assign(layer.canvas, { height, width });
      layer.scale(devicePixelRatio, devicePixelRatio);
    }
    const isGap = new Set(board.maze.gaps);
    Object.assign(walls, { lineWidth: view.scale * this.#wallWidth, lineCap: "round" });
    walls.strokeStyle = css(this.palette.wall);
    for (let batch = 0; batch < cells.length; batch += BATCH) {
      walls.beginPath();
      for (const cell of cells.slice(batch, batch + BATCH)) {
        for (let side = firstSide[cell]; side < firstSide[cell + 1]; side++) {
          if (edge[side] < 0 ? isGap.has(side) : this.isOpen[edge[side]]) this.#traceOpening(side);
          // Two cells that touch share their wall, so one of them draws it.
          else if (inset || wraps[side] || twin[side] < side) board.traceSide(walls, view, side);
        }
      }
      walls.stroke();
    }
    this.#pixels.paintAll(cells, view, walls.getImageData(0, 0, width, height));
    paintSigns(signs, view, this.palette, (_, each) => each < 0 || this.isOpen[each]);
    if (board.layers > 1) this.#nameLayers(signs, view);
  }

  #nameLayers(context, view) {
    const { boxes, margin } = this.board.geometry;
    const size = Math.min(15, Math.max(10, view.scale));
    setFont(context, 700, size);
    // This grey can be read on the page in both themes.
    context.fillStyle = "#7c8197";
    for (let layer = 0; layer < this.board.layers; layer++) {
      const [left, top, right] = boxes.subarray(4 * layer);
      context.fillText(say("layer", layer + 1), view.x((left + right) / 2), view.y(top - margin) - size * 0.7);
    }
  }

  get #wallWidth() {
    return WALL_WIDTH * (this.board.geometry.inset ? 0.7 : 1);
  }

  /** The flanks of an open side's corridor, or else a post, without which a loop looks like a room. */
  #traceOpening(side) {
    const [{ board }, view, walls] = [this, this.#view, this.#scratch];
    const depth = board.geometry.depth[side];
    if (!depth && view.scale < 8) return;
    const [down, across] = board.outward(side).map((part) => part * (depth || 1e-3));
    for (const [row, col] of depth ? [board.start(side), board.end(side)] : [board.start(side)]) {
      walls.moveTo(view.x(col), view.y(row));
      walls.lineTo(view.x(col + across), view.y(row + down));
    }
  }

  /** Draw or rub out the walls of `edges`. What that leaves behind goes with the next fresh paint. */
  #patchWalls(edges) {
    const { sideOf, geometry } = this.board;
    for (const edge of edges.filter((each) => each < geometry.firstStair)) {
      for (const side of [sideOf[edge], geometry.twin[sideOf[edge]]]) {
        this.#pixels.setWall(side, !this.isOpen[edge], this.#wallWidth);
      }
    }
  }
}
