import { at, InputError } from '../../../../../core/input/errors.ts';
import type { Point } from '../../grid.ts';
import type { Thing } from '../../scene/scene.ts';
import { moved, rectangle } from '../../scene/shapes.ts';
import { pathFrom, readNamed } from '../editor-files.ts';
import { Fields } from '../fields.ts';
import type { MapOptions } from '../format.ts';
import { classOf, labelsOf, labelsOfObject, parseTiled, shapeOf } from './parts.ts';

// The top four bits of a tile's id. The fourth turns tiles of hexagonal maps only.
const FLIPPED_ACROSS = 0x8000_0000;
const FLIPPED_DOWN = 0x4000_0000;
const FLIPPED_DIAGONALLY = 0x2000_0000;
const ID_BITS = 0x0fff_ffff;

/** A tile as it is flipped, with 0,0 at the top left of its image. */
export interface Tile extends Thing {
  width: number;
  height: number;
  tileset: Fields;
}

export type TileFinder = (gid: number) => Tile;

/** Undefined for an embedded tileset, and for those that are built into Tiled. */
export function pathOfTileset(entry: Fields, file: string | undefined): string | undefined {
  const source = entry.text('source');
  return source === '' || /^(qrc)?:/.test(source) ? undefined : pathFrom(file, source);
}

/** `entries` are the tilesets that `file` lists. */
export function tileFinderOf(entries: Fields[], file: string | undefined, options: MapOptions): TileFinder {
  const tilesets = entries.map((entry) => {
    const path = pathOfTileset(entry, file);
    const tileset = path === undefined ? entry : readNamed(options, path, (text) => parseTiled(text, 'tileset'));
    const place = path ?? `tileset ${entry.text('name')}`;
    return at(place, () => ({ first: entry.whole('firstgid', 1), place, tileset, tiles: tilesById(tileset) }));
  });
  tilesets.sort((a, b) => b.first - a.first);
  return (gid) => {
    const owner = tilesets.find(({ first }) => first <= (gid & ID_BITS));
    if (!owner) throw new InputError(`the tile ${gid & ID_BITS} belongs to no tileset`);
    const id = (gid & ID_BITS) - owner.first;
    return at(owner.place, () => tileOf(owner.tileset, owner.tiles.get(id) ?? new Fields({}), id, gid, options));
  };
}

function tilesById(tileset: Fields): Map<number, Fields> {
  if (Array.isArray(tileset.raw.tiles))
    return new Map(tileset.list('tiles').map((tile) => [tile.whole('id', 0), tile]));
  // Before Tiled 1.2, JSON held tiles and their properties apart, each by id.
  const [tiles, properties] = [tileset.child('tiles'), tileset.child('tileproperties')];
  const ids = Object.keys({ ...tiles.raw, ...properties.raw });
  return new Map(ids.map((id) => [Number(id), new Fields({ ...tiles.child(id).raw, properties: properties.raw[id] })]));
}

function tileOf(tileset: Fields, tile: Fields, id: number, gid: number, options: MapOptions): Tile {
  // In a collection of images, each tile has a size of its own.
  const sides = ['width', 'height'].map((side) => {
    return tile.number(side, 0) || tile.number(`image${side}`, 0) || tileset.whole(`tile${side}`, 1, 1);
  });
  const [width, height] = (gid & FLIPPED_DIAGONALLY ? sides.reverse() : sides) as [number, number];
  const flip = (point: Point): Point => {
    const { x, y } = gid & FLIPPED_DIAGONALLY ? { x: point.y, y: point.x } : point;
    return { x: gid & FLIPPED_ACROSS ? width - x : x, y: gid & FLIPPED_DOWN ? height - y : y };
  };
  const parts = tile
    .child('objectgroup')
    .list('objects')
    .map((object) => ({ labels: labelsOfObject(object), shape: moved(shapeOf(object, options), flip) }));
  return {
    noun: 'tile',
    title: `tile ${id} of ${tileset.text('name') || 'its tileset'}`,
    labels: [labelsOf(tile, classOf(tile)), labelsOf(tileset, tileset.text('class'))],
    outline: rectangle(width, height),
    parts: parts.filter(({ shape }) => shape.form !== 'point'),
    width,
    height,
    tileset,
  };
}

/** The move from a tile's image to a box of this size, in which Tiled stretches or centres it, and then offsets it. */
export function fitting(
  { width, height, tileset }: Tile,
  boxWidth: number,
  boxHeight: number,
): (point: Point) => Point {
  const scales = [boxWidth / width, boxHeight / height];
  if (tileset.text('fillmode') === 'preserve-aspect-fit') scales.fill(Math.min(...scales));
  const offset = tileset.child('tileoffset');
  return ({ x, y }) => ({
    x: boxWidth / 2 + (x + offset.number('x', 0) - width / 2) * scales[0]!,
    y: boxHeight / 2 + (y + offset.number('y', 0) - height / 2) * scales[1]!,
  });
}

/** In a layer, a tile's image stands on the bottom left corner of its place, but a solid tile blocks the place itself. */
export function tileInLayer(tile: Tile, placeWidth: number, placeHeight: number): Thing {
  const fillsPlace = tile.tileset.text('tilerendersize') === 'grid';
  const [width, height] = fillsPlace ? [placeWidth, placeHeight] : [tile.width, tile.height];
  const fit = fitting(tile, width, height);
  const stand = (point: Point): Point => ({ x: fit(point).x, y: fit(point).y + placeHeight - height });
  return { ...movedThing(tile, stand), outline: rectangle(placeWidth, placeHeight) };
}

export function movedThing(thing: Thing, move: (point: Point) => Point): Thing {
  const parts = thing.parts.map(({ labels, shape }) => ({ labels, shape: moved(shape, move) }));
  return { ...thing, outline: moved(thing.outline, move), parts };
}
