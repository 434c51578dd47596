// Saves a plain level in the forms that Tiled has.
import { deflateSync, gzipSync } from 'node:zlib';
import type { Point } from '../../../sim/engines/path/maps/grid.ts';
import {
  hookOf,
  lineOf,
  type PlainLevel,
  type PlainObject,
  TILE_PX,
  triangleOf,
  WEDGE,
  WEDGE_CORNERS,
} from './level.ts';

export const ENCODINGS = ['list', 'csv', 'base64', 'zlib', 'gzip', 'zstd'] as const;

export interface Form {
  syntax: 'xml' | 'json';
  encoding: (typeof ENCODINGS)[number];
  isInfinite: boolean;
  hasOwnTileset: boolean;
  hasTemplates: boolean;
  /** The objects' group is moved by this many pixels, and they the other way. */
  offset: number;
}

type Json = Record<string, unknown>;

export const LEVEL_FILE = 'maps/level';
const CHUNK_SIDE = 4;
const FIRST_GID = 1;
const TILESET = {
  name: 'tiles',
  tilewidth: TILE_PX,
  tileheight: TILE_PX,
  tiles: [
    { id: 1, properties: [{ name: 'Solid', type: 'bool', value: true }] },
    { id: 2, objectgroup: { objects: [{ x: 0, y: 0, polygon: WEDGE_CORNERS }] } },
  ],
};
const PACKERS = { base64: (bytes: Buffer) => bytes, zlib: deflateSync, gzip: gzipSync, zstd: zstdFrame };

/** The text of each file, by its path. */
export function saveLevel(level: PlainLevel, form: Form): Record<string, string> {
  const save = (type: string, content: Json) =>
    form.syntax === 'json' ? JSON.stringify({ type, ...content }) : xmlOf(type, content, form);
  const files = { 'art/tiles': save('tileset', TILESET) } as Record<string, string>;
  const shifted = ({ x, y }: Point) => ({ x: x - form.offset, y: y - form.offset });
  const walls = level.walls.map((wall, index) => {
    const placed = { ...shifted(wall), rotation: wall.rotation };
    if (!form.hasTemplates) return { ...objectOf(wall, FIRST_GID), ...placed };
    // A template counts tiles from its own first id.
    const tileset = { firstgid: 7, source: '../tiles' };
    files[`art/kinds/${index}`] = save('template', { tileset, object: objectOf(wall, tileset.firstgid) });
    return { template: `../art/kinds/${index}`, ...placed };
  });
  const marks = [level.player, ...level.spawns].map((mark, index) => {
    return { type: index === 0 ? 'Player' : 'enemy', ...shifted(mark), point: true };
  });
  const size = { width: level.rows[0]!.length, height: level.rows.length };
  const things = { type: 'objectgroup', name: 'Collisions', offsety: form.offset, objects: [...walls, ...marks] };
  files[LEVEL_FILE] = save('map', {
    ...{ orientation: 'orthogonal', ...size, tilewidth: TILE_PX, tileheight: TILE_PX, infinite: form.isInfinite },
    tilesets: [{ firstgid: FIRST_GID, ...(form.hasOwnTileset ? TILESET : { source: '../art/tiles' }) }],
    layers: [
      { type: 'tilelayer', name: 'ground', ...size, ...tileDataOf(level.rows, form) },
      { type: 'group', name: 'things', offsetx: form.offset, layers: [things] },
    ],
  });
  return files;
}

function objectOf(wall: PlainObject, firstGid: number): Json {
  if (wall.form === 'triangle') return { polygon: triangleOf(wall) };
  if (wall.form === 'hook') return { polygon: hookOf(wall) };
  if (wall.form === 'line') return { polyline: lineOf(wall) };
  const { width, height, form } = wall;
  return {
    width,
    height,
    ...((form === 'ellipse' || form === 'capsule') && { [form]: true }),
    ...(form === 'tile' && { gid: firstGid + WEDGE - 1 }),
  };
}

function tileDataOf(rows: number[][], { syntax, encoding, isInfinite }: Form): Json {
  const isText = encoding !== 'list' && encoding !== 'csv';
  const encode = (ids: number[]) =>
    isText ? PACKERS[encoding](Buffer.from(new Uint32Array(ids).buffer)).toString('base64') : ids;
  const plain = syntax === 'xml' && encoding === 'csv' ? { encoding } : {};
  const header = isText ? { encoding: 'base64', compression: encoding.replace('base64', '') } : plain;
  if (!isInfinite) return { ...header, data: encode(rows.flat()) };
  const chunks = [];
  for (let y = -CHUNK_SIDE; y < rows.length; y += CHUNK_SIDE) {
    for (let x = -CHUNK_SIDE; x < rows[0]!.length; x += CHUNK_SIDE) {
      const ids = Array.from(
        { length: CHUNK_SIDE ** 2 },
        (_, cell) => rows[y + Math.floor(cell / CHUNK_SIDE)]?.[x + (cell % CHUNK_SIDE)] ?? 0,
      );
      chunks.push({ x, y, width: CHUNK_SIDE, height: CHUNK_SIDE, data: encode(ids) });
    }
  }
  return { ...header, chunks };
}

/** A frame of one stored block (RFC 8878), as Node 20 has no zstd. */
function zstdFrame(bytes: Buffer): Buffer {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0b1010_0000, 0, 0, 0, 0, 0, 0, 0]);
  head.writeUInt32LE(bytes.length, 5);
  head.writeUIntLE((bytes.length << 3) | 1, 9, 3);
  return Buffer.concat([head, bytes]);
}

function xmlOf(tag: string, json: Json, form: Form): string {
  const all = (name: string, items: unknown) => (items as Json[]).map((item) => xmlOf(name, item, form)).join('\n');
  const { encoding, compression, ...fields } = json;
  const inData = (content: string) => (tag === 'chunk' ? content : element('data', { encoding, compression }, content));
  const attributes: Json = {};
  const children = Object.entries(fields).map(([key, value]) => {
    if (key === 'layers')
      return (value as Json[])
        .map(({ type, ...layer }) => xmlOf(String(type).replace('tile', ''), layer, form))
        .join('\n');
    if (key === 'properties') return element(key, {}, all('property', value));
    if (key === 'chunks') return inData(all('chunk', value));
    if (key === 'data')
      return inData(
        form.encoding === 'list'
          ? all(
              'tile',
              (value as number[]).map((gid) => (gid ? { gid } : {})),
            )
          : `\n${value}\n`,
      );
    if (key === 'polygon' || key === 'polyline')
      return element(key, { points: (value as Point[]).map(({ x, y }) => `${x},${y}`).join(' ') });
    if (key === 'ellipse' || key === 'capsule' || key === 'point') return element(key, {});
    if (typeof value === 'object') return Array.isArray(value) ? all(key.slice(0, -1), value) : all(key, [value]);
    attributes[key] = key === 'infinite' ? Number(value) : value;
    return '';
  });
  return element(tag, attributes, children.join(''));
}

function element(tag: string, attributes: Json, content = ''): string {
  const written = Object.entries(attributes).map(([key, value]) => (value === undefined ? '' : ` ${key}="${value}"`));
  return `<${tag}${written.join('')}>${content}</${tag}>`;
}
