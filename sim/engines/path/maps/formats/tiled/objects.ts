import { at, quote } from '../../../../../core/input/errors.ts';
import type { Point } from '../../grid.ts';
import type { Thing } from '../../scene/scene.ts';
import { pathFrom, readNamed } from '../editor-files.ts';
import { Fields } from '../fields.ts';
import type { MapOptions } from '../format.ts';
import { classOf, labelsOfObject, parseTiled, placingOf, propertiesOf, shapeOf } from './parts.ts';
import { fitting, movedThing, type Tile, type TileFinder, tileFinderOf } from './tilesets.ts';

const SHAPE_FIELDS = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'];

interface Template {
  object: Fields;
  findTile: TileFinder;
}

export function pathOfTemplate(object: Fields, { file }: MapOptions): string | undefined {
  return object.has('template') ? pathFrom(file, object.text('template')) : undefined;
}

/** Reads the objects of one map, and each of their templates once. */
export function objectReader(findTile: TileFinder, options: MapOptions): (object: Fields) => Thing {
  const templates = new Map<string, Template>();
  const read = (object: Fields): Thing => {
    const path = pathOfTemplate(object, options);
    if (path === undefined) return thingOf(object, options, findTile);
    if (!templates.has(path))
      templates.set(
        path,
        readNamed(options, path, (text) => templateOf(text, path, options)),
      );
    const template = templates.get(path)!;
    return thingOf(instanceOf(template.object, object), options, object.has('gid') ? findTile : template.findTile);
  };
  return (object) => at(`object ${object.text('id') || quote(object.text('name'))}`, () => read(object));
}

function templateOf(text: string, path: string, options: MapOptions): Template {
  const template = parseTiled(text, 'template');
  const tilesets = template.has('tileset') ? [template.child('tileset')] : [];
  return { object: template.child('object'), findTile: tileFinderOf(tilesets, path, options) };
}

/** An instance holds only what it changes. */
function instanceOf(template: Fields, instance: Fields): Fields {
  const inherited = { ...template.raw };
  if (SHAPE_FIELDS.some((field) => instance.has(field))) for (const field of SHAPE_FIELDS) delete inherited[field];
  const properties = { ...propertiesOf(template), ...propertiesOf(instance) };
  return new Fields({ ...inherited, ...instance.raw, class: classOf(instance) || classOf(template), properties });
}

function thingOf(object: Fields, options: MapOptions, findTile: TileFinder): Thing {
  const called = object.text('name') || classOf(object);
  const id = object.text('id');
  const title = called && id ? `${called} (id ${id})` : called || `object ${id}`.trim();
  const labels = labelsOfObject(object);
  const gid = object.whole('gid', 0, 0);
  if (gid === 0) return { noun: 'object', title, labels: [labels], outline: shapeOf(object, options), parts: [] };
  const tile = findTile(gid);
  return { ...movedThing(tile, tilePlacing(tile, object)), noun: 'object', title, labels: [labels, ...tile.labels] };
}

/** A tile object hangs from the corner that its tileset names, by default the bottom left, and turns about it. */
function tilePlacing(tile: Tile, object: Fields): (point: Point) => Point {
  const [width, height] = [object.number('width', 0) || tile.width, object.number('height', 0) || tile.height];
  const corner = tile.tileset.text('objectalignment').replace(/^(unspecified)?$/, 'bottomleft');
  const across = corner.endsWith('left') ? 0 : corner.endsWith('right') ? width : width / 2;
  const down = corner.startsWith('top') ? 0 : corner.startsWith('bottom') ? height : height / 2;
  const [fit, place] = [fitting(tile, width, height), placingOf(object)];
  return (point) => place({ x: fit(point).x - across, y: fit(point).y - down });
}
