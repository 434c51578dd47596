import { parseMap } from '../parse-map.ts';
import { drawGrid } from '../sketch.ts';

/** A map of 4 × 2 tiles of 10 px, unless `attributes` say otherwise. */
export function tmx(
  content,
  attributes = {},
  tileset = '<tileset firstgid="1" name="set" tilewidth="10" tileheight="10"/>',
) {
  const all = { orientation: 'orthogonal', width: 4, height: 2, tilewidth: 10, tileheight: 10, ...attributes };
  const written = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0"?>\n<map ${written.join(' ')}>\n${tileset}\n${content}\n</map>\n`;
}

export const layer = (name, csv, inside = '') =>
  `<layer name="${name}" width="4" height="2">${inside}<data encoding="csv">${csv}</data></layer>`;
export const objects = (name, ...inside) => `<objectgroup name="${name}">${inside.join('')}</objectgroup>`;
export const property = (name, value) => `<properties><property name="${name}" value="${value}"/></properties>`;
/** An object that fills one cell of the top row. */
export const box = (column, attributes = '', inside = '') =>
  `<object id="${column + 1}" x="${10 * column}" y="0" width="10" height="10" ${attributes}>${inside}</object>`;

/** The rows that a level gives, with its marks, parted by slashes. */
export function pictureOf(text, options) {
  const map = parseMap(text, options);
  const isAt = (x, y) => (mark) => mark?.x === x && mark.y === y;
  return drawGrid(map, (x, y) => (isAt(x, y)(map.player) ? 'P' : map.spawns.some(isAt(x, y)) ? 'Z' : undefined)).join(
    '/',
  );
}
