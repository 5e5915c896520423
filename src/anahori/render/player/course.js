// A route that jumps or comes back to a tile. render/course.py describes it, and works it out.

/** @import { Palette, View } from "./board.js" */

import { css } from "./colours.js";

/** An arrowhead, and the gaps between arrowheads and between dots, in widths of the line. */
const HEAD = [
  [2, 0],
  [-1.3, 1.35],
  [-0.7, 0],
  [-1.3, -1.35],
];
const [HEAD_GAP, DOT_GAP] = [17, 1.7];
const BOW = 0.45;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Palette} palette
 * @param {ArrayLike<number>} tiles As much of the route as is drawn.
 * @param {{ isJump: Uint8Array, shifts: Float32Array, width: number, comesBack: boolean }} course
 */
export function drawCourse(context, view, palette, tiles, course) {
  const { isJump, shifts } = course;
  const width = Math.max(course.width * view.scale, isJump.length > 2000 ? 1 : 2);
  const every = Math.ceil((HEAD_GAP * width) / view.scale);
  const bands = (course.comesBack ? palette.routeShades : [palette.route]).map((shade) => {
    const [walks, jumps, marks] = [new Path2D(), new Path2D(), new Path2D()];
    return { colour: css(shade), walks, jumps, marks };
  });
  /** @type {(step: number, end: number) => [number, number]} */
  const point = (step, end) => {
    const [x, y] = view.middle(tiles[step + end]);
    const [at, factor] = [4 * step + 2 * end, width / course.width];
    return [x + shifts[at] * factor, y + shifts[at + 1] * factor];
  };
  for (let step = 0; step < tiles.length - 1; step++) {
    const { walks, jumps, marks } = bands[Math.floor((step * bands.length) / isJump.length)];
    const [[x0, y0], [x1, y1]] = [point(step, 0), point(step, 1)];
    const length = Math.hypot(x1 - x0, y1 - y0) || 1;
    const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
    const bow = isJump[step] * Math.min(0.07 * length, BOW * view.scale);
    const [x, y] = [(x0 + x1) / 2 - dy * bow, (y0 + y1) / 2 + dx * bow];
    if (isJump[step]) {
      jumps.moveTo(x0, y0);
      jumps.quadraticCurveTo(x - dy * bow, y + dx * bow, x1, y1);
      marks.moveTo(x1, y1);
      marks.arc(x1, y1, 1.1 * width, 0, 2 * Math.PI);
    } else {
      walks.moveTo(...(step ? point(step - 1, 1) : point(0, 0)));
      walks.lineTo(x0, y0);
      walks.lineTo(x1, y1);
    }
    if (isJump[step] || step % every === every >> 1) {
      HEAD.forEach(([ahead, aside], index) => {
        const [across, down] = [ahead * dx - aside * dy, ahead * dy + aside * dx];
        marks[index ? "lineTo" : "moveTo"](x + across * width, y + down * width);
      });
    }
  }
  Object.assign(context, { lineJoin: "round", lineCap: "round" });
  // First a light rim, which keeps it clear of walls and of shaded floor.
  for (const rim of [0.45, 0]) {
    for (const { colour, walks, jumps, marks } of bands) {
      context.strokeStyle = context.fillStyle = rim ? css(palette.floor) : colour;
      context.lineWidth = (1 + rim) * width;
      context.stroke(walks);
      context.lineWidth = (1 + rim) * 0.75 * width;
      context.setLineDash([0, DOT_GAP * width]);
      context.stroke(jumps);
      context.setLineDash([]);
      context.lineWidth = rim * width;
      if (rim) context.stroke(marks);
      context.fill(marks);
    }
  }
}
