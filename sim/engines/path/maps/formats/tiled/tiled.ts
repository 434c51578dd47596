// Maps of the Tiled editor (mapeditor.org), in XML or JSON.
import { at, InputError, quote } from '../../../../../core/input/errors.ts';
import { commonSide, type Layer, type Scene } from '../../scene/scene.ts';
import { sceneToMap } from '../../scene/scene-to-map.ts';
import { placing } from '../../scene/shapes.ts';
import { holds, isJson, readNamed } from '../editor-files.ts';
import type { Fields } from '../fields.ts';
import type { MapOptions, MapReader } from '../format.ts';
import { leavesOf } from './layers.ts';
import { objectReader, pathOfTemplate } from './objects.ts';
import { parseTiled } from './parts.ts';
import { areaOf, blocksOf, chunksOf } from './tile-data.ts';
import { movedThing, pathOfTileset, tileFinderOf, tileInLayer } from './tilesets.ts';
import { isXml } from './xml.ts';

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
