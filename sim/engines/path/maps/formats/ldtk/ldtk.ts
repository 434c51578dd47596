// Projects of the LDtk editor (ldtk.io), and their separate level files.
import { at, InputError, quote } from '../../../../../core/input/errors.ts';
import { unknownName } from '../../../../../core/input/unknown-name.ts';
import { commonSide, type Scene } from '../../scene/scene.ts';
import { sceneToMap } from '../../scene/scene-to-map.ts';
import { folded } from '../../scene/words.ts';
import { isJson, parseJson, pathFrom, readNamed } from '../editor-files.ts';
import type { Fields } from '../fields.ts';
import type { MapOptions, MapReader } from '../format.ts';
import { layersOf } from './layers.ts';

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
