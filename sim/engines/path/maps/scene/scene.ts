// A level as its editor shows it, whatever the format: layers of named things, in pixels. A reader only describes the
// scene. Which things are walls, and which cells they cover, is decided in this folder for all formats alike.
import type { Point } from '../grid.ts';
import type { Box, Shape } from './shapes.ts';

/** A name that something answers to. */
export interface Label {
  /** What bears the name, in the editor's word: `layer`, `class`, `property`. */
  by: string;
  name: string;
  /** False for a property that is set to false. */
  holds: boolean;
  /** A property whose value is neither true nor false, as in `collides: top`. It counts only if the user names it. */
  isVague?: boolean;
}

/** Sets of labels, the most particular first: an object's own, then its tile's; a layer's own, then its group's. */
export type Labels = readonly (readonly Label[])[];

export interface Thing {
  noun: 'tile' | 'object' | 'entity' | 'cell';
  /** What finds it in the editor. */
  title: string;
  labels: Labels;
  outline: Shape;
  /** A tile's own collision shapes, which block in place of its outline. */
  parts: readonly { labels: readonly Label[]; shape: Shape }[];
}

/** A rectangle of tiles, placed and measured in tiles. Its `ids` go row by row, and 0 is no tile. */
export interface Block extends Point {
  width: number;
  ids: Uint32Array;
}

export interface Tiles {
  origin: Point;
  tileWidth: number;
  tileHeight: number;
  /** Unpacked on demand, so that only one is in memory at a time. */
  blocks(): Iterable<Block>;
  /** With 0,0 at the top left of its place in the layer. */
  thingOf(id: number): Thing;
}

export interface Layer {
  name: string;
  labels: Labels;
  things: readonly Thing[];
  tiles?: Tiles;
  /** Of an IntGrid: the names of all the values that it defines, and of their groups. */
  values?: Labels;
}

export interface Scene {
  editor: string;
  name?: string;
  levels?: string[];
  /** The side of the largest square that fits evenly in every tile. */
  tileSize: number;
  /** Null for an infinite map, which is as large as what is drawn on it. */
  bounds: Box | null;
  layers: Layer[];
  /** Names that the project defines, whether or not this level uses them. */
  defined?: string[];
}

export function labelled(by: string, name: string): Label[] {
  return name === '' ? [] : [{ by, name, holds: true }];
}

export function commonSide(first: number, second: number): number {
  return second === 0 ? first : commonSide(second, first % second);
}
