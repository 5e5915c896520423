// A board is all that the player knows of a maze's shape. TileBoard and CellBoard are the two kinds.
// HexBoard is a TileBoard of hexagons.

/** The number of a tile or a cell. */
export type Place = number;
/** In fractions of the board's unit, which is the step from one place to the next. */
export type Point = [row: number, col: number];
export type Colour = [red: number, green: number, blue: number];
export type Palette = Record<"wall" | "floor" | "route" | "start" | "goal" | "fog", Colour> &
  Record<"pairs" | "routeShades", Colour[]>;
export type Box = Record<"top" | "bottom" | "left" | "right", number>;
type Context = CanvasRenderingContext2D;

/** Signs of one look, as model/signs.py describes them. `offsets` has an x and a y for each. */
export interface Signs {
  shapes: { ring: [x: number, y: number][]; fill: Colour; hasBorder: boolean }[];
  grows: boolean;
  isOutside: boolean;
  /** If so, `places` are in order, and the other arrays have one item for them all. */
  isCrowd: boolean;
  layer: number;
  nameSize: number;
  lock: number;
  whenHeld: number;
  places: Int32Array;
  sizes: Float64Array;
  offsets: Float64Array;
  edges: Int32Array;
  names: string[];
}

/** What Python works out to be drawn: `describe_board` gives all, and `describe_signs` signs and gaps. */
export interface Drawn {
  geometry?: object | null;
  signs?: Signs[];
  gaps?: number[];
  /** It comes with a replay: whether tiles are drawn as hexagons. */
  hexagons?: boolean;
}

/** What both kinds have of `describe_maze`. A maze of cells also has its `openings`. */
export interface Maze extends Drawn {
  start: Place | null;
  goals: Place[];
  costs: Float64Array | null;
  openings?: Place[];
}

/** The part of a Viewport that drawing needs, in CSS pixels. */
export interface View {
  board: Board;
  scale: number;
  frame: { height: number; width: number };
  visible: Box;
  /** It counts the changes of the view. */
  version: number;
  x(col: number): number;
  y(row: number): number;
  middle(place: Place): [x: number, y: number];
}

/** A step from a place: along a `direction` of length 1, or by stairs. */
export interface Exit {
  to: Place;
  direction?: Point;
  climb?: 1 | -1;
}

/** A thin wall, at its `side`, or the stairs in `cell`. The outer wall of `opening` has edge -1. */
export interface Wall {
  edge: number;
  side?: number;
  cell?: Place;
  opening?: Place;
}

export interface Picture {
  repaint(changes: Iterable<Place>[]): void;
  draw(context: Context, view: View): void;
  /** Where `held[lock]` is true, that key is gone and its doors look open. */
  drawSigns(context: Context, view: View, held?: ArrayLike<unknown>): void;
}

export interface Board {
  maze: Maze;
  kind: "tiles" | "cells";
  /** The extent, and the width of what fits in a place, in the board's unit. */
  height: number;
  width: number;
  room: number;
  /** How many tiles one place stands for, from side to side. */
  tilesAcross: number;
  /** The number of places, and for each, 1 if it can be stood on. */
  count: number;
  floor: Uint8Array;
  /** What an edit opens and closes: tiles, or edges. The first `wallCount` are not stairs. */
  open: Uint8Array;
  wallCount: number;
  /** Words for a place, for the size, and for the signs on the board. */
  noun: string;
  size: string;
  legend: string;
  /** A place's short name, and its name in words. */
  label(place: Place): string;
  describe(place: Place): string;
  centre(place: Place): Point;
  placeAt(point: Point): Place | null;
  /** The place there, or else the closest. */
  nearest(point: Point): Place;
  /** The closest place that can be stood on. */
  nearestFloor(place: Place): Place | null;
  placesIn(box: Box): Iterable<Place>;
  /** Clockwise. */
  exits(place: Place): Exit[];
  /** Where the keyboard's cursor goes, through walls. */
  beside(place: Place, direction: Point, stride?: number): Place;
  /** The places next to it, corners included, that are wall. */
  wallsRound(place: Place): Place[];
  /** What can be opened or closed at a place, and the one that a click at a point means. */
  walls(place: Place): Wall[];
  wallAt(point: Point): Wall | null;
  /** Add the outline of the whole board, or the line along a path, to the canvas's path. */
  traceGround(context: Context, view: View): void;
  trace(context: Context, view: View, path: ArrayLike<Place>): void;
  /** Fill a place, with its walls. */
  fillPlace(context: Context, view: View, place: Place): void;
  picture(colours: object, timeline: object, palette: Palette): Picture;
}

/** The board of `maze`. It follows the edits that are made to the maze in place. */
export function boardOf(maze: Maze): Board;

/** Give `maze` those parts, as properties that are neither stored nor sent back. */
export function setDrawn(maze: Maze, parts: Drawn): void;
