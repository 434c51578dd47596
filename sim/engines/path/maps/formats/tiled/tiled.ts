// Maps of the Tiled editor (mapeditor.org), in XML or JSON.

import { at, InputError, quote } from '../../../../../core/input/errors.ts';
import type { Point } from '../../grid.ts';
import { type Block, commonSide, type Labels, type Layer, labelled, type Scene } from '../../scene/scene.ts';
import { sceneToMap } from '../../scene/scene-to-map.ts';
import { placing } from '../../scene/shapes.ts';
import { holds, isJson, readNamed } from '../editor-files.ts';
import type { Fields } from '../fields.ts';
import type { MapOptions, MapReader } from '../format.ts';
import { checkedArea, checkedCount, idsOfCsv, idsOfList } from '../tile-ids.ts';
import { objectReader, pathOfTemplate } from './objects.ts';
import { labelsOf, parseTiled } from './parts.ts';
import { movedThing, pathOfTileset, tileFinderOf, tileInLayer } from './tilesets.ts';
import { unpackIds } from './unpack.ts';
import { isXml } from './xml.ts';

const MOST_NESTED_GROUPS = 100;

/** A layer with what it takes from the groups around it. */
interface Leaf {
  layer: Fields;
  labels: Labels;
  offset: Point;
}

function leavesOf(parent: Fields, around: Labels = [], from: Point = { x: 0, y: 0 }): Leaf[] {
  if (around.length > MOST_NESTED_GROUPS) throw new InputError(`groups pass the limit of ${MOST_NESTED_GROUPS} deep`);
  return parent.list('layers').flatMap((layer) => {
    const [name, type] = [layer.text('name'), layer.text('type')];
    const leaf = at(`layer ${quote(name)}`, (): Leaf => {
      if (!['tilelayer', 'objectgroup', 'imagelayer', 'group'].includes(type))
        throw new InputError(`its type, ${quote(type)}, is not one of Tiled's`);
      const own = [...labelled(type === 'group' ? 'group' : 'layer', name), ...labelsOf(layer, layer.text('class'))];
      const offset = { x: from.x + layer.number('offsetx', 0), y: from.y + layer.number('offsety', 0) };
      return { layer, labels: [own, ...around], offset };
    });
    if (type === 'group') return leavesOf(layer, leaf.labels, leaf.offset);
    return type === 'imagelayer' ? [] : [leaf];
  });
}

// Sixteen layers of the largest size.
const MOST_TILES = 2 ** 28;

export const tiled: MapReader = {
  read(text, options) {
    const map = mapIn(text);
    return map && sceneToMap(sceneOf(map, options), options);
  },
  files(text, options) {
    const map = mapIn(text);
    return map && filesOf(map, options);
  },
};

function mapIn(text: string): Fields | undefined {
  if (!isXml(text) && !isJson(text)) return undefined;
  const map = parseTiled(text, 'map');
  const orientation = map.text('orientation').toLowerCase() || 'orthogonal';
  if (orientation === 'orthogonal') return map;
  const called = orientation === 'staggered' ? 'staggered isometric' : orientation;
  throw new InputError(`the map is ${quote(called)}, and only orthogonal maps can be read`);
}

function filesOf(map: Fields, options: MapOptions): string[] {
  const objects = leavesOf(map).flatMap(({ layer }) => layer.list('objects'));
  const templates = [...new Set(objects.flatMap((object) => pathOfTemplate(object, options) ?? []))];
  const tilesets = map.list('tilesets').map((entry) => pathOfTileset(entry, options.file));
  for (const path of templates.filter((template) => holds(options, template))) {
    tilesets.push(
      readNamed(options, path, (text) => pathOfTileset(parseTiled(text, 'template').child('tileset'), path)),
    );
  }
  return [...new Set([...tilesets.filter((path) => path !== undefined), ...templates])];
}

function sceneOf(map: Fields, options: MapOptions): Scene {
  if (options.level !== undefined) {
    throw new InputError(`${options.spell?.('level') ?? 'level'} is for LDtk projects; a Tiled map is one level`);
  }
  const [tileWidth, tileHeight] = [map.whole('tilewidth', 1), map.whole('tileheight', 1)];
  const isInfinite = map.flag('infinite');
  const findTile = tileFinderOf(map.list('tilesets'), options.file, options);
  const readObject = objectReader(findTile, options);
  const thingOf = (gid: number) => tileInLayer(findTile(gid), tileWidth, tileHeight);
  let tileCount = 0;

  const layers = leavesOf(map).map(({ layer, labels, offset }) => {
    const name = layer.text('name');
    return at(`layer ${quote(name)}`, (): Layer => {
      const things = layer.list('objects').map((object) => movedThing(readObject(object), placing(offset.x, offset.y)));
      if (layer.text('type') === 'objectgroup') return { name, labels, things };
      const chunks = chunksOf(layer, isInfinite);
      for (const chunk of chunks) tileCount += areaOf(chunk);
      if (tileCount > MOST_TILES)
        throw new InputError('with it, the layers pass the limit of 268 million tiles in all');
      const blocks = () => blocksOf(layer, chunks);
      return { name, labels, things, tiles: { origin: offset, tileWidth, tileHeight, blocks, thingOf } };
    });
  });
  const bounds = isInfinite
    ? null
    : { left: 0, top: 0, right: map.whole('width', 1) * tileWidth, bottom: map.whole('height', 1) * tileHeight };
  return { editor: 'Tiled', tileSize: commonSide(tileWidth, tileHeight), bounds, layers };
}

/** A tile layer's chunks, or the whole layer as one. */
function chunksOf(layer: Fields, isInfinite: boolean): Fields[] {
  if (layer.has('chunks')) return layer.list('chunks');
  const { data = '' } = layer.raw;
  const isBlank = (typeof data === 'string' ? data.trim() : layer.values('data')).length === 0;
  // An empty layer of an infinite map has a size, but no chunk.
  return isInfinite && isBlank ? [] : [layer];
}

function areaOf(chunk: Fields): number {
  return checkedArea(chunk.whole('width', 0), chunk.whole('height', 0));
}

function* blocksOf(layer: Fields, chunks: Fields[]): Generator<Block> {
  for (const chunk of chunks) {
    const [width, height] = [chunk.number('width'), chunk.number('height')];
    const ids = checkedCount(idsOf(layer, chunk), width, height);
    yield { x: chunk.number('x', 0), y: chunk.number('y', 0), width, ids };
  }
}

function idsOf(layer: Fields, chunk: Fields): Uint32Array {
  const { data } = chunk.raw;
  if (typeof data !== 'string') return idsOfList(chunk.values('data'));
  const encoding = layer.text('encoding').toLowerCase();
  if (encoding === 'csv') return idsOfCsv(data.trim());
  if (encoding === 'base64') return unpackIds(data, layer.text('compression').toLowerCase(), areaOf(chunk));
  throw new InputError(`the encoding ${quote(encoding)} is neither csv nor base64`);
}
