// What maps, tilesets and templates are all made of: files, labels and shapes.
import { InputError } from '../../../../../core/input/errors.ts';
import { type Label, labelled } from '../../scene/scene.ts';
import { capsule, ellipse, moved, placing, rectangle, type Shape } from '../../scene/shapes.ts';
import { isJson, parseJson, parseOnce } from '../editor-files.ts';
import { type Fields, labelsOfProperties } from '../fields.ts';
import type { MapOptions } from '../format.ts';
import { isXml, xmlAsJson } from './xml.ts';

// Older JSON does not say its type.
const TELLING_FIELDS = { map: 'layers', tileset: 'tilewidth', template: 'object' };

export function parseTiled(text: string, type: keyof typeof TELLING_FIELDS): Fields {
  const file = isXml(text) ? parseOnce(text, xmlAsJson) : isJson(text) ? parseJson(text) : undefined;
  const found = file?.text('type') || (file?.has(TELLING_FIELDS[type]) ? type : '');
  if (found === type) return file!;
  if ([...Object.keys(TELLING_FIELDS), 'world'].includes(found))
    throw new InputError(`it is a Tiled ${found}, not a ${type}`);
  throw new InputError(type === 'map' ? 'it is neither a Tiled map nor an LDtk project' : `it is not a Tiled ${type}`);
}

/** By name. Before Tiled 1.2, JSON held them that way already. */
export function propertiesOf(owner: Fields): Record<string, unknown> {
  if (!Array.isArray(owner.raw.properties)) return owner.child('properties').raw;
  return Object.fromEntries(owner.list('properties').map((property) => [property.text('name'), property.raw.value]));
}

/** Tiled 1.9 wrote `class` where the versions before and after it write `type`. */
export function classOf(owner: Fields): string {
  return owner.text('class') || owner.text('type');
}

export function labelsOf(owner: Fields, className: string): Label[] {
  return [...labelled('class', className), ...labelsOfProperties(propertiesOf(owner))];
}

export function labelsOfObject(object: Fields): Label[] {
  return [...labelled('object', object.text('name')), ...labelsOf(object, classOf(object))];
}

/** Where an object's own 0,0 goes in its layer. */
export function placingOf(object: Fields): ReturnType<typeof placing> {
  return placing(object.number('x', 0), object.number('y', 0), object.number('rotation', 0));
}

/** Of any object but a tile, in its layer. */
export function shapeOf(object: Fields, options: MapOptions): Shape {
  return moved(unplacedShapeOf(object, options), placingOf(object));
}

function unplacedShapeOf(object: Fields, { isFirstReading }: MapOptions): Shape {
  const key = ['polygon', 'polyline'].find((name) => object.values(name).length > 0);
  if (key) {
    const points = object.list(key).map((point) => ({ x: point.number('x'), y: point.number('y') }));
    const isClosed = key === 'polygon' || (points[0]!.x === points.at(-1)!.x && points[0]!.y === points.at(-1)!.y);
    return { form: isClosed ? 'polygon' : 'line', points };
  }
  if (object.flag('point') || object.has('text')) return rectangle(0, 0);
  const form = object.flag('ellipse') ? ellipse : object.flag('capsule') && !isFirstReading ? capsule : rectangle;
  return form(object.number('width', 0), object.number('height', 0));
}
