import { at, InputError, quote } from '../../../../core/input/errors.ts';
import { unknownName } from '../../../../core/input/unknown-name.ts';
import type { Point } from '../grid.ts';
import { commonSide, type Label, type Layer, labelled, type Scene, type Thing, type Tiles } from '../scene/scene.ts';
import { sceneToMap } from '../scene/scene-to-map.ts';
import { moved, placing, rectangle } from '../scene/shapes.ts';
import { folded } from '../scene/words.ts';
import { isJson, parseJson, pathFrom, readNamed } from './editor-files.ts';
import { Fields, labelsOfProperties } from './fields.ts';
import type { MapOptions, MapReader } from './format.ts';
import { checkedArea, checkedCount, idsOfList } from './tile-ids.ts';

// Projects of the LDtk editor (ldtk.io), and their separate level files.

interface Entry {
  /** With its world in front, where the project has several. */
  name: string;
  level: Fields;
}

export const ldtk: MapReader = {
  read(text, options) {
    const project = projectIn(text);
    return project && sceneToMap(sceneOf(project, options), options);
  },
  files(text, options) {
    const project = projectIn(text);
    return project && [pathOfLevel(chosen(entriesOf(project), options).level, options) ?? []].flat();
  },
};

function projectIn(text: string): Fields | undefined {
  const json = isJson(text) ? parseJson(text) : undefined;
  return json?.has('defs') || json?.has('layerInstances') ? json : undefined;
}

function entriesOf(project: Fields): Entry[] {
  // A level's own file reads as a project of one level, though without the names that the project defines.
  if (project.has('layerInstances')) return [{ name: project.text('identifier'), level: project }];
  const worlds = [project, ...project.list('worlds')].filter((world) => world.values('levels').length > 0);
  return worlds.flatMap((world) => {
    const prefix = worlds.length > 1 ? `${world.text('identifier')}/` : '';
    return world.list('levels').map((level) => ({ name: prefix + level.text('identifier'), level }));
  });
}

function chosen(entries: Entry[], { level: wanted }: MapOptions): Entry {
  if (entries.length === 0) throw new InputError('the project has no levels');
  if (wanted === undefined) return entries[0]!;
  const found = entries.filter(({ name, level }) => {
    return [name, level.text('identifier'), level.text('iid')].map(folded).includes(folded(wanted));
  });
  const names = (some: Entry[]) => some.map(({ name }) => name);
  if (found.length === 0) throw unknownName('level', wanted, names(entries));
  if (found.length > 1) throw new InputError(`the level ${quote(wanted)} could be ${names(found).join(' or ')}`);
  return found[0]!;
}

function pathOfLevel(level: Fields, { file }: MapOptions): string | undefined {
  const isApart = !level.has('layerInstances') && level.has('externalRelPath');
  return isApart ? pathFrom(file, level.text('externalRelPath')) : undefined;
}

function sceneOf(project: Fields, options: MapOptions): Scene {
  const entries = entriesOf(project);
  const { name, level } = chosen(entries, options);
  const definitions = project.child('defs');
  const defined = [
    ...definitions.list('entities'),
    ...definitions
      .list('layers')
      .flatMap((layer) => [...layer.list('intGridValues'), ...layer.list('intGridValuesGroups')]),
  ].map((definition) => definition.text('identifier'));
  const read = (content: Fields): Scene => {
    if (!content.has('layerInstances')) throw new InputError('it holds no layers of an LDtk level');
    const instances = content.list('layerInstances');
    const layers = instances.flatMap((instance) => {
      return at(`layer ${quote(instance.text('__identifier'))}`, () => layersOf(instance, definitions, options));
    });
    // Entities and decorations often snap to a finer grid than the one that the level is built on.
    const intGrids = instances.filter((instance) => instance.text('__type') === 'IntGrid');
    const sides = (intGrids.length > 0 ? intGrids : instances).map((instance) => instance.whole('__gridSize', 1));
    const bounds = { left: 0, top: 0, right: content.whole('pxWid', 1), bottom: content.whole('pxHei', 1) };
    const levels = entries.map((entry) => entry.name);
    return { editor: 'LDtk', name, levels, tileSize: sides.reduce(commonSide, 0) || 16, bounds, layers, defined };
  };
  const path = pathOfLevel(level, options);
  return path === undefined ? at(name, () => read(level)) : readNamed(options, path, (text) => read(parseJson(text)));
}

/** `definitions` are the project's, which name the IntGrid values and tag the tiles. */
function layersOf(instance: Fields, definitions: Fields, { isFirstReading }: MapOptions): Layer[] {
  const name = instance.text('__identifier');
  const labels = [labelled('layer', name)];
  const origin = { x: instance.number('__pxTotalOffsetX', 0), y: instance.number('__pxTotalOffsetY', 0) };
  const definition = (list: string, uid: unknown) =>
    definitions.list(list).find(({ raw }) => raw.uid === uid) ?? new Fields({});
  const tileset = definition('tilesets', instance.raw.__tilesetDefUid);
  const tiles = tilesOf(instance, labelsByTile(tileset, isFirstReading ? [] : tileset.list('customData')), origin);
  if (instance.text('__type') === 'IntGrid') {
    const own = definition('layers', instance.raw.layerDefUid);
    const cells = { name, labels, things: [], tiles: intGridOf(instance, own, origin) };
    if (isFirstReading) return [cells];
    const values = own.list('intGridValues').flatMap((value) => cells.tiles.thingOf(value.number('value', 0)).labels);
    // Rules also draw floors and shadows, so the layer's name says nothing of its tiles.
    return [
      { ...cells, values },
      { name, labels: [], things: tiles },
    ];
  }
  const entities = instance.list('entityInstances').map((entity) => entityOf(entity, origin));
  return [{ name, labels, things: [...entities, ...tiles] }];
}

function intGridOf(instance: Fields, definition: Fields, origin: Point): Tiles {
  if (!instance.has('intGridCsv')) throw new InputError('it has no intGridCsv: save the project with a newer LDtk');
  const side = instance.whole('__gridSize', 1);
  const [width, height] = [instance.whole('__cWid', 0), instance.whole('__cHei', 0)];
  checkedArea(width, height);
  const thingOf = (id: number): Thing => {
    const value = definition.list('intGridValues').find(({ raw }) => raw.value === id);
    const group = definition.list('intGridValuesGroups').find(({ raw }) => raw.uid === value?.raw.groupUid);
    const name = value?.text('identifier') ?? '';
    const own = [...labelled('IntGrid value', name), ...labelled('IntGrid value', String(id))];
    const labels = [own, labelled('IntGrid group', group?.text('identifier') ?? '')];
    return { noun: 'cell', title: name || `IntGrid value ${id}`, labels, outline: rectangle(side, side), parts: [] };
  };
  const blocks = () => [
    { x: 0, y: 0, width, ids: checkedCount(idsOfList(instance.values('intGridCsv')), width, height) },
  ];
  return { origin, tileWidth: side, tileHeight: side, blocks, thingOf };
}

function entityOf(entity: Fields, origin: Point): Thing {
  const [width, height] = [entity.number('width', 0), entity.number('height', 0)];
  const [place, pivot] = [pairOf(entity, 'px'), pairOf(entity, '__pivot')];
  const corner = placing(origin.x + place.x - pivot.x * width, origin.y + place.y - pivot.y * height);
  const name = entity.text('__identifier');
  if (name === '') throw new InputError(`the entity at ${place.x},${place.y} px has no __identifier`);
  const fields = entity.list('fieldInstances').flatMap((field) => {
    const value = field.raw.__value;
    if (typeof value === 'boolean') return [{ by: 'property', name: field.text('__identifier'), holds: value }];
    return typeof value === 'string' && field.text('__type').includes('Enum.') ? labelled('enum value', value) : [];
  });
  const tags = entity.values('__tags').flatMap((tag) => labelled('tag', String(tag)));
  return {
    noun: 'entity',
    title: `${name} (at ${place.x},${place.y} px)`,
    labels: [[...labelled('entity', name), ...tags, ...fields]],
    outline: moved(rectangle(width, height), corner),
    parts: [],
  };
}

/** A tile takes its names from the enum that tags its tileset, and from its custom data. */
function labelsByTile(tileset: Fields, customData: Fields[]): Map<unknown, Label[]> {
  const labels = new Map<unknown, Label[]>();
  const add = (id: unknown, more: Label[]) => labels.set(id, [...(labels.get(id) ?? []), ...more]);
  for (const tag of tileset.list('enumTags')) {
    for (const id of tag.values('tileIds')) add(id, labelled('tag', tag.text('enumValueId')));
  }
  for (const entry of customData) add(entry.raw.tileId, labelsOfData(entry.text('data')));
  return labels;
}

/** Custom data is free text. People write words, `name: value`, `name=value` or JSON, which all come to the same. */
function labelsOfData(text: string): Label[] {
  const pairs = text
    .replace(/["']/g, '')
    .matchAll(/([\p{L}\p{N}_-]+(?: [\p{L}\p{N}_-]+)*)(?:[ \t]*[:=]\s*([^,;\s{}]*))?/gu);
  return [...pairs].flatMap(([, name, value]) => {
    const own = labelsOfProperties({ [name!]: value ?? true }, 'custom data');
    // In `type: wall`, the value is the name.
    return own[0]?.isVague ? [...own, ...labelsOfData(value!)] : own;
  });
}

function tilesOf(instance: Fields, labelsById: Map<unknown, Label[]>, origin: Point): Thing[] {
  const side = instance.whole('__gridSize', 1);
  return [...instance.list('gridTiles'), ...instance.list('autoLayerTiles')].map((tile) => {
    const { x, y } = pairOf(tile, 'px');
    const labels = [labelsById.get(tile.raw.t) ?? []];
    const outline = moved(rectangle(side, side), placing(origin.x + x, origin.y + y));
    return { noun: 'tile', title: `the tile at ${x},${y} px`, labels, outline, parts: [] };
  });
}

function pairOf(owner: Fields, key: string): Point {
  const [x, y] = owner.values(key);
  if (typeof x !== 'number' || typeof y !== 'number') throw new InputError(`${key} must be a list of two numbers`);
  return { x, y };
}
