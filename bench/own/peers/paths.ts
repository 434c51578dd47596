import { join } from 'node:path';
import { createRandom } from '../../../sim/core/random/random.ts';
import {
  type Algorithm,
  createGrid,
  type Grid,
  isWall,
  Pathfinder,
  parseMap,
  parseQueryFile,
  type RecordedQuery,
} from '../../../sim/engines/path/index.ts';
import { matchesRecord } from '../../../sim/engines/path/maps/formats/query-file.ts';
import { readTextFile } from '../../../sim/host/files/files.ts';
import { type Comparison, check, type Group, type Measurement, type Settings, timed } from './measurement.ts';

const MOVING_AI_MAPS = ['arena', 'den520d', 'Aftershock'];
const GENERATED = 'generated';
const MOST_MEGABYTES = 64;
// A small map's queries take a millisecond in all, so every entrant repeats them for at least this long.
const LEAST_SECONDS = 1;
const MOST_PEER_QUERIES = 100;

type Cells = readonly (readonly [number, number])[];

interface Course {
  grid: Grid;
  queries: RecordedQuery[];
}

function loadCourse(name: string, { maps }: Settings): Course {
  if (name !== GENERATED) {
    const grid = parseMap(readTextFile(join(maps!, `${name}.map`), MOST_MEGABYTES));
    return { grid, queries: parseQueryFile(readTextFile(join(maps!, `${name}.map.scen`), MOST_MEGABYTES), grid) };
  }
  const random = createRandom('peers');
  const blocks = Array.from({ length: 256 }, () => random.chance(0.25));
  const grid = createGrid(128, 128, (x, y) => blocks[(y >> 3) * 16 + (x >> 3)]!);
  const cell = () => ({ x: random.int(0, 127), y: random.int(0, 127) });
  // The flow field sets the lengths, so that A*, jump points and the peers are all checked against another search.
  const flow = new Pathfinder(grid, { algorithm: 'flow' });
  const pairs = Array.from({ length: 500 }, (_, line) => ({ line, from: cell(), to: cell() }));
  return {
    grid,
    queries: pairs
      .map((pair) => ({ ...pair, length: flow.find(pair.from, pair.to).cost ?? 0 }))
      .filter(({ length }) => length > 0),
  };
}

function rowsOf(grid: Grid): number[][] {
  return Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => Number(isWall(grid, x, y))),
  );
}

function lengthOf(cells: Cells): number {
  return cells.slice(1).reduce((sum, [x, y], index) => sum + Math.hypot(x - cells[index]![0], y - cells[index]![1]), 0);
}

/** `pass` answers every query once, and returns the seconds that count. */
function queryRate({ queries }: Course, pass: () => number): number {
  let [passes, seconds] = [0, 0];
  for (; seconds < LEAST_SECONDS; passes++) seconds += pass();
  return (passes * queries.length) / seconds;
}

function ours(course: Course, algorithm: Algorithm): number {
  const pass = (): void => {
    // Preprocessing is timed too.
    const pathfinder = new Pathfinder(course.grid, { algorithm });
    for (const query of course.queries) {
      const status = pathfinder.search(query.from.x, query.from.y, query.to.x, query.to.y);
      if (!matchesRecord(query, { status, cost: pathfinder.cost })) check(false, `our length for line ${query.line}`);
    }
  };
  return queryRate(course, () => timed(pass)[1]);
}

async function pathfindingRate(course: Course): Promise<number> {
  const [{ default: pathfinding }, { finder }] = await Promise.all([import('pathfinding'), import('./plain-swarm.ts')]);
  const grid = new pathfinding.Grid(rowsOf(course.grid));
  return queryRate(course, () =>
    course.queries.reduce((total, query) => {
      const clone = grid.clone();
      const [cells, seconds] = timed(() => finder.findPath(query.from.x, query.from.y, query.to.x, query.to.y, clone));
      check(
        matchesRecord(query, { status: 'found', cost: lengthOf(cells) }),
        `pathfinding's length for line ${query.line}`,
      );
      return total + seconds;
    }, 0),
  );
}

async function easystarRate(course: Course): Promise<number> {
  const easystar = new (await import('easystarjs')).default.js();
  easystar.setGrid(rowsOf(course.grid));
  easystar.setAcceptableTiles([0]);
  easystar.enableDiagonals();
  easystar.disableCornerCutting();
  easystar.enableSync();
  return queryRate(course, () =>
    course.queries.reduce((total, { from, to, length, line }) => {
      let path: { x: number; y: number }[] = [];
      const [, seconds] = timed(() => {
        easystar.findPath(from.x, from.y, to.x, to.y, (found) => {
          path = found;
        });
        easystar.calculate();
      });
      // Its estimate can exceed the true distance, so its paths may be longer than the shortest.
      const found = lengthOf(path.map(({ x, y }) => [x, y]));
      check(found > length - 0.011 && found < length * 1.5 + 0.011, `easystar's length for line ${line}`);
      return total + seconds;
    }, 0),
  );
}

/** The peers need minutes for a large map, so their rate comes from evenly spaced queries. Files sort them by length. */
function sampled({ grid, queries }: Course): Course {
  const stride = Math.ceil(queries.length / MOST_PEER_QUERIES);
  return { grid, queries: queries.filter((_, index) => index % stride === stride >> 1) };
}

const ENTRANTS: Record<string, (course: Course) => number | Promise<number>> = {
  astar: (course) => ours(course, 'astar'),
  jps: (course) => ours(course, 'jps'),
  pathfinding: (course) => pathfindingRate(sampled(course)),
  easystarjs: (course) => easystarRate(sampled(course)),
};

const measurements: Record<string, Measurement> = Object.fromEntries(
  Object.entries(ENTRANTS).flatMap(([entrant, rate]) =>
    [...MOVING_AI_MAPS, GENERATED].map((map) => [
      `${entrant} on ${map}: queries`,
      (settings: Settings) => rate(loadCourse(map, settings)),
    ]),
  ),
);

const PAIRS = [
  ['A\\*', 'astar', 'pathfinding'],
  ['A\\*', 'astar', 'easystarjs'],
  ['Jump point search', 'jps', 'pathfinding'],
];

const comparisons = ({ maps }: Settings): Comparison[] =>
  (maps === undefined ? [GENERATED] : MOVING_AI_MAPS).flatMap((map) =>
    PAIRS.map(([search, entrant, peer]) => ({
      work: `${search} on the ${map} map`,
      unit: 'queries/s',
      ours: `${entrant} on ${map}: queries`,
      against: { name: `The A\\* of \`${peer}\``, figure: `${peer} on ${map}: queries` },
    })),
  );

export const group: Group = { rounds: 3, measurements, comparisons };
