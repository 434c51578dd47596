import { setImmediate } from 'node:timers/promises';
import { parseAmount } from '../../../core/input/amount.ts';
import { at, InputError, quote } from '../../../core/input/errors.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import { readTextFile } from '../../../host/files/files.ts';
import { gatherFiles, MOST_FILE_MEGABYTES } from '../../../host/files/gather-files.ts';
import { describeEnvironment } from '../../../host/installation.ts';
import type { PathDocument, PathQuery } from '../documents.ts';
import { FlowField } from '../flow-field.ts';
import { quotedNames } from '../maps/describe-level.ts';
import { matchesRecord, parseQueryFile } from '../maps/formats/query-file.ts';
import { type Grid, MOST_CELLS_A_SIDE } from '../maps/grid.ts';
import { filesOfMap, type GameMap, type MapOptions, parseMap } from '../maps/parse-map.ts';
import { drawGrid, MOST_DRAWN } from '../maps/sketch.ts';
import { checkedMoves, Pathfinder } from '../pathfinder.ts';
import { ALGORITHMS, type Algorithm } from '../search.ts';
import type { FindPathsOptions, Names } from './options.ts';
import { areJoined } from './reach.ts';
import { lacking, parseCell, type Routes, routesOf, UNANSWERED } from './routes.ts';

// After this many, the searches pause for the progress bar and for Ctrl-C.
const SLICE_ITERATIONS = 500_000;
// After this many, a check takes the remaining lengths from one flow field.
const MOST_UNSHARED_ITERATIONS = 10_000_000;
// Of all the paths in one document.
const MOST_PATH_CELLS = 2_000_000;
const TOO_MANY_CELLS =
  'the paths pass the limit of 2 million cells in all. --check gives their lengths alone, and --from one path';

type Typed = Pick<FindPathsOptions, 'from' | 'to'>;

export async function findPaths(options: FindPathsOptions): Promise<PathDocument> {
  const { file, check } = options;
  const params = paramsOf(options);
  const map = readMapFile(file, params, options);
  if (check) refuseUnknown(file, [map.level?.unknown ?? []]);
  return withOtherLevels(await pathsOn(map, params, options), options);
}

/** Where no level was chosen, the document is that of the first. But to pass a project is to pass all of it. */
export async function withOtherLevels(document: PathDocument, options: FindPathsOptions): Promise<PathDocument> {
  const { file, check, level, from, to } = options;
  const { map, params } = document;
  const [, ...others] = check && level === undefined && (from ?? to) === undefined ? (map.level?.levels ?? []) : [];
  for (const other of document.failures === 0 ? others : []) {
    const own = { ...params, level: other };
    const next = readMapFile(file, own, options, { mayLackMarks: true });
    if (lacking(next, options) || (await pathsOn(next, own, options)).failures === 0) continue;
    const doubt = `the level ${quote(other)} does not pass. See them all with --level '*', or choose one with --level`;
    return { ...document, ...verdictOf(document.queries.map((query) => ({ ...query, doubt }))) };
  }
  return document;
}

export async function pathsOn(map: GameMap, params: PathParams, options: FindPathsOptions): Promise<PathDocument> {
  const { file, scenarioFile, check } = options;
  const { queries, widestBody, ...marks }: Routes =
    scenarioFile === undefined
      ? at(file, () => routesOf(map, options, params.bodySize))
      : { queries: recordedQueries(map, scenarioFile) };
  const searchSeconds = await answer(map, params, queries, options);
  if (check) await noteDoubts(map, params, queries, options);
  const { width, height } = map;
  const isDrawn = scenarioFile === undefined && width <= MOST_DRAWN.width && height <= MOST_DRAWN.height;
  return {
    format: 1,
    kind: 'path',
    map: { file, width, height, rows: isDrawn ? drawGrid(map) : undefined, ...marks, ...accountOf(map, check) },
    scenarioFile,
    params,
    queries,
    mismatches: queries.filter(({ matches }) => matches === false).length,
    ...(check && verdictOf(queries)),
    ...(widestBody && { widestBody }),
    timing: { searchSeconds },
    environment: describeEnvironment(),
  };
}

function verdictOf(queries: PathQuery[]): Pick<PathDocument, 'queries' | 'verdict' | 'failures'> {
  const failures = queries.filter(({ status, doubt }) => status !== 'found' || doubt).length;
  const isFailed = queries.some(({ status }) => status !== 'found');
  return { queries, verdict: isFailed ? 'failed' : failures > 0 ? 'inconclusive' : 'passed', failures };
}

/** A route that was found proves nothing if another fair reading of the level has none. */
async function noteDoubts(map: GameMap, params: PathParams, queries: PathQuery[], options: FindPathsOptions) {
  const { level } = map;
  if (!level) return;
  const note = (doubt: string, isInDoubt: (index: number) => boolean = () => true) => {
    for (const [index, query] of queries.entries()) {
      if (query.status === 'found' && isInDoubt(index)) query.doubt ??= doubt;
    }
  };
  const noteIfLostOn = async (other: GameMap, doubt: string) => {
    const again = routesOf(other, options, params.bodySize).queries;
    const isCapped = params.maxIterations !== null;
    if (isCapped) await answer(other, params, again, options);
    note(doubt, (index) =>
      isCapped ? again[index]!.status !== 'found' : !!(again[index]!.sealed ?? again[index]!.stuck),
    );
  };
  if (level.doubtful) {
    await noteIfLostOn(
      readMapFile(options.file, params, options, { isStrict: true }),
      `there is no route if what is marked ${quotedNames(level.doubtful)} blocks. Name what does with --walls, and what does not with --not-walls`,
    );
  }
  if (!params.walls && !map.walls.includes(1)) {
    note('no cell is a wall. Name what blocks with --walls, even if this level has none of it');
  }
  if (options.to === undefined && !areJoined(map, params.bodySize, [map.player!, ...level.otherPlayers])) {
    note('several things could be the player, and no route joins them. Choose one with --player or --to');
  }
}

export function readMapFile(file: string, params: PathParams, { from, to }: Typed, reading: MapOptions = {}): GameMap {
  const spell = (option: string) => `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  const ends = (grid: Grid) => ({
    from: from === undefined ? undefined : parseCell('--from', from, grid),
    to: to === undefined ? undefined : parseCell('--to', to, grid),
  });
  const read = <Result>(reader: (text: string, options: MapOptions) => Result, files: Record<string, string>) =>
    at(file, () => reader(files[file]!, { ...params, ...reading, file, files, spell, ends }));
  return read(
    parseMap,
    gatherFiles([file], (files) => read(filesOfMap, files)),
  );
}

/** A misspelt name would leave its walls or spawns out of a check, so some level must know each. */
export function refuseUnknown(place: string, byLevel: string[][]): void {
  const everywhere = byLevel[0]?.find((name) => byLevel.every((unknown) => unknown.includes(name)));
  if (everywhere) throw new InputError(`${place}: ${everywhere}`);
}

function accountOf({ level }: GameMap, check = false): Pick<PathDocument['map'], 'level'> {
  if (!level) return {};
  const { names, spawnNames, otherPlayers, unknown, ...account } = level;
  // A check has settled each warning, or made it a doubt.
  return { level: check ? { ...account, warnings: [] } : account };
}

function recordedQueries(map: GameMap, file: string): PathQuery[] {
  const text = readTextFile(file, MOST_FILE_MEGABYTES);
  const records = at(file, () => parseQueryFile(text, map));
  // Files that list only the ends of their queries fill the column with zeros.
  const hasLengths = records.some(({ length }) => length !== 0);
  return records.map(({ from, to, line, length }) => ({
    from,
    to,
    ...UNANSWERED,
    line,
    ...(hasLengths && { expected: length }),
  }));
}

/** Fills in the queries, and returns the seconds that it took. */
async function answer(map: GameMap, params: PathParams, queries: PathQuery[], options: FindPathsOptions) {
  const { check, from, ...control } = options;
  // A cap and a partial path belong to one search.
  const mayShare = check && params.maxIterations === null && !params.partial;
  let shared: ((query: PathQuery) => boolean) | undefined;
  let allIterations = 0;
  let keptCells = 0;
  control.signal?.throwIfAborted();
  let startMs = performance.now();
  let spentMs = 0;
  let sliceIterations = 0;
  const pathfinder = new Pathfinder(map, { ...params, maxIterations: params.maxIterations ?? Infinity });
  for (let index = 0; index < queries.length; index++) {
    const query = queries[index]!;
    if (mayShare && !query.stuck && allIterations > MOST_UNSHARED_ITERATIONS) {
      shared ??= fieldTo(map, params, query);
      if (shared(query)) continue;
    }
    query.status = pathfinder.search(query.from.x, query.from.y, query.to.x, query.to.y);
    query.cost = pathfinder.cost;
    query.iterations = pathfinder.iterations;
    // A check asks only whether there is a route, and thousands of long ones would fill the memory.
    const isAsked = !check || from !== undefined || (params.partial && query.status !== 'found');
    if (isAsked && options.scenarioFile === undefined) {
      keptCells += pathfinder.length;
      if (index > 0 && keptCells > MOST_PATH_CELLS) throw new InputError(TOO_MANY_CELLS);
      query.path = pathfinder.path();
    }
    sliceIterations += query.iterations;
    allIterations += query.iterations;
    if (sliceIterations < SLICE_ITERATIONS) continue;
    spentMs += performance.now() - startMs;
    control.onProgress?.({ done: index + 1, total: queries.length });
    await setImmediate();
    control.signal?.throwIfAborted();
    sliceIterations = 0;
    startMs = performance.now();
  }
  spentMs += performance.now() - startMs;
  for (const query of queries) {
    if (query.expected !== undefined) query.matches = matchesRecord({ ...query, length: query.expected }, query);
  }
  return spentMs / 1000;
}

/** Answers each query that has the same goal as the first, which is charged with the field's nodes. */
function fieldTo(map: Grid, params: PathParams, first: PathQuery): (query: PathQuery) => boolean {
  const field = new FlowField(map, { bodySize: params.bodySize, moves: params.moves });
  field.aimAt(first.to);
  first.iterations = field.spread();
  return (query) => {
    if (query.to.x !== first.to.x || query.to.y !== first.to.y) return false;
    query.cost = field.costFrom(query.from);
    query.status = query.cost === null ? 'unreachable' : 'found';
    return true;
  };
}

type PathParams = PathDocument['params'];

export function paramsOf(options: FindPathsOptions): PathParams {
  const { file, maxIterations, cellSize, level, scenarioFile, from, to, check } = options;
  if (typeof file !== 'string') throw new InputError('file must be the path of a map');
  if (scenarioFile !== undefined && (from !== undefined || to !== undefined)) {
    throw new InputError('give either --scen, or --from and --to');
  }
  if (scenarioFile !== undefined && check) throw new InputError('--scen checks lengths by itself: leave out --check');
  const ofLevel = {
    walls: namesOf('--walls', options.walls),
    notWalls: namesOf('--not-walls', options.notWalls),
    player: namesOf('--player', options.player),
    spawns: namesOf('--spawns', options.spawns),
    level,
    cellSize: cellSize === undefined ? undefined : parseAmount('--cell-size', cellSize, 1, 2 ** 20),
  };
  return {
    algorithm: parseAlgorithm(options.algorithm ?? 'astar'),
    maxIterations: maxIterations === undefined ? null : parseAmount('--max-iterations', maxIterations, 0, 1e15),
    bodySize: parseAmount('--body-size', options.bodySize ?? 1, 1, MOST_CELLS_A_SIDE),
    moves: checkedMoves(options.moves ?? 8, '--moves'),
    partial: options.partial ?? false,
    ...Object.fromEntries(Object.entries(ofLevel).filter(([, value]) => value !== undefined)),
  };
}

function namesOf(flag: string, given: Names | undefined): string[] | undefined {
  if (given === undefined) return undefined;
  const names = (typeof given === 'string' ? given.split(',') : given).map((name) => name.trim()).filter(Boolean);
  if (names.length === 0) throw new InputError(`${flag} needs a name`);
  return names;
}

function parseAlgorithm(text: string): Algorithm {
  const name = text.trim().toLowerCase().replace('a*', 'astar');
  const algorithm = ALGORITHMS.find((known) => known === name);
  if (!algorithm) throw unknownName('algorithm', text, ALGORITHMS);
  return algorithm;
}
