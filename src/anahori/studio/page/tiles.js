// Geometry on a maze's flat tiles, for the editing tools.

const position = ({ width }, tile) => [Math.floor(tile / width), tile % width];

/** The tiles after `from` up to `to`, side by side, so that a drawn wall has no diagonal gap. */
export function* line(maze, from, to) {
  const [[row, col], [lastRow, lastCol]] = [position(maze, from), position(maze, to)];
  const [rows, cols] = [Math.abs(lastRow - row), Math.abs(lastCol - col)];
  for (let down = 0, across = 0, tile = from; tile !== to; yield tile) {
    if ((down + 0.5) * cols < (across + 0.5) * rows) {
      tile += Math.sign(lastRow - row) * maze.width;
      down++;
    } else {
      tile += Math.sign(lastCol - col);
      across++;
    }
  }
}

/** The tiles of a square `side` wide round `tile`, as far as they are in the maze. */
export function* square(maze, tile, side) {
  const [top, left] = position(maze, tile).map((middle) => middle - ((side - 1) >> 1));
  for (let row = Math.max(top, 0); row < Math.min(top + side, maze.height); row++) {
    for (let col = Math.max(left, 0); col < Math.min(left + side, maze.width); col++) {
      yield row * maze.width + col;
    }
  }
}

/** The floor tile closest to `tile` in a straight line: a fingertip covers many small tiles. */
export function nearestFloor(maze, tile) {
  const { floor, height, width } = maze;
  const [row, col] = position(maze, tile);
  let [best, bestGap] = [null, Infinity];
  for (let down = 0; down < height && down * down < bestGap; down++) {
    for (const y of [row - down, row + down].filter((each) => each >= 0 && each < height)) {
      const tiles = floor.subarray(y * width, (y + 1) * width);
      for (const x of [tiles.lastIndexOf(1, col), tiles.indexOf(1, col)]) {
        const gap = down * down + (x - col) ** 2;
        if (x >= 0 && gap < bestGap) [best, bestGap] = [y * width + x, gap];
      }
    }
  }
  return best;
}
