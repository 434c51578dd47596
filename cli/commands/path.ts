import type { Command } from 'commander';
import { levelsOutline, levelsWarnings } from '../../reports/kinds/levels.ts';
import { pathOutline, pathWarnings } from '../../reports/kinds/path/kind.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import { checkLevels, EVERY_LEVEL } from '../../sim/engines/path/jobs/check-levels.ts';
import { findPaths } from '../../sim/engines/path/jobs/find-paths.ts';
import type { FindPathsOptions } from '../../sim/engines/path/jobs/options.ts';
import { failCheck, notify } from '../exit.ts';
import { addExamples } from '../help.ts';
import { addOutputOptions, emit, type OutputOptions } from '../output.ts';
import { withProgress } from '../progress.ts';

type Flags = Omit<FindPathsOptions, 'file' | 'scenarioFile'> & OutputOptions & { scen?: string };

const addNames = (names: string, earlier?: string) => (earlier === undefined ? names : `${earlier},${names}`);

export default function configure(command: Command): void {
  command
    .description(
      'Find shortest paths on a map, check that every spawn of your levels has a route, or check a .scen file.',
    )
    .argument(
      '<map...>',
      'a Tiled or LDtk level, a Moving AI .map, or a drawing with # (wall), . (floor), P (player) and Z (spawn)',
    )
    .option('--from <x,y>', 'the start: column and row, from 0,0 at the top left (default: each spawn)')
    .option('--to <x,y>', 'the goal (default: the player)')
    .option('--check', 'exit 1 unless every spawn has a route')
    .option('--scen <file>', 'run every query of a .scen file, and exit 1 if a length differs')
    .option('--algorithm <name>', 'astar, jps or flow', 'astar')
    .option('--max-iterations <count>', 'give up after expanding this many nodes (default: no cap)')
    .option('--body-size <cells>', 'the side of a square body, whose top left cell follows the path', '1')
    .option('--moves <count>', '8, or 4 for no diagonals', '8')
    .option('--partial', 'when the goal is out of reach, go to the nearest cell')
    .option(
      '--walls <names>',
      'what blocks in a level: layers, objects, classes, true properties, IntGrid values (default: walls, collides, solid and the like)',
      addNames,
    )
    .option('--not-walls <names>', 'names that only look like marks of collision, and do not block', addNames)
    .option('--player <names>', 'the object or entity that is the player (default: player)', addNames)
    .option('--spawns <names>', 'the objects or entities that are spawns (default: zombie, enemy, spawn)', addNames)
    .option('--level <name>', "one level of an LDtk project, or '*' for all (default: the first)")
    .option('--cell-size <px>', 'a finer grid, for shapes off the tile grid (default: the tile size)')
    .action(showPaths);
  addOutputOptions(command);
  addExamples(command, [
    'shufflekit path examples/maps/crypt.txt --from 1,1 --to 38,14',
    'shufflekit path examples/maps/crypt.txt --from 1,1 --body-size 2 --partial',
    'shufflekit path examples/maps/depot.tmx examples/maps/cellars.ldtk --check --level "*"',
    'shufflekit path examples/maps/yard.map --scen examples/maps/yard.map.scen --algorithm jps',
  ]);
}

async function showPaths(files: string[], flags: Flags): Promise<void> {
  if (files.length > 1 || flags.level === EVERY_LEVEL) return showLevels(files, flags);
  const options = { ...flags, file: files[0]!, scenarioFile: flags.scen };
  const document = await withProgress('queries', (control) => findPaths({ ...options, ...control }));
  for (const warning of pathWarnings(document)) notify(`warning: ${warning}`);
  await emit(document, pathOutline, flags);
  if (document.mismatches > 0 || document.failures) failCheck();
}

async function showLevels(files: string[], { check = false, ...flags }: Flags): Promise<void> {
  if (flags.scen !== undefined) throw new InputError('--scen is for one map');
  const document = await withProgress('levels', (control) => checkLevels({ ...flags, files, check, ...control }));
  for (const warning of levelsWarnings(document)) notify(`warning: ${warning}`);
  await emit(document, levelsOutline, flags);
  if (document.failures > 0) failCheck();
}
