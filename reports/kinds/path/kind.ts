import {
  formatCompact,
  formatCount,
  formatFixed,
  formatNumber,
  formatSeconds,
} from '../../../sim/core/text/numbers.ts';
import type { PathDocument, PathQuery } from '../../../sim/engines/path/documents.ts';
import { describeLevel } from '../../../sim/engines/path/maps/describe-level.ts';
import type { Point } from '../../../sim/engines/path/maps/grid.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import { type Kind, type Table, tableOf, usedColumns } from '../../kind.ts';
import * as block from '../../render/block.ts';
import { type Block, type Cell, type Outline, right } from '../../render/outline.ts';
import { drawing, pathFigures } from './map.ts';

const MOST_ROWS = 20;
const ALGORITHM_NAMES = { astar: 'A*', jps: 'jump point search', flow: 'flow field' };
const MOST_NAMED = 20;

export const path: Kind<PathDocument> = {
  outline: pathOutline,
  warnings: pathWarnings,
  table: pathTable,
  pictures: pathFigures,
  provenance: (document) => ({ params: document.params, commands: [commandOfPath(document)] }),
};

export function commandOfPath({ map, scenarioFile, queries, params, failures }: PathDocument): string {
  const { from, to, spawn } = queries[0]!;
  // Several queries without a query file start from the map's own spawns.
  const ends = { from: queries.length === 1 && !spawn && cellText(from), to: !map.player && cellText(to) };
  const { algorithm, maxIterations, bodySize, moves, partial, walls, notWalls, player, spawns, level, cellSize } =
    params;
  const ofLevel = Object.entries({ walls, 'not-walls': notWalls, player, spawns, level, 'cell-size': cellSize });
  return shellCommand([
    ...['path', map.file, scenarioFile === undefined ? ends : { scen: scenarioFile }],
    {
      algorithm,
      'max-iterations': maxIterations,
      'body-size': bodySize > 1 && bodySize,
      moves: moves === 4 && moves,
      partial,
    },
    Object.fromEntries(ofLevel.map(([flag, value]) => [flag, value?.toString()])),
    { check: failures !== undefined },
  ]);
}

export function pathOutline(document: PathDocument): Outline {
  const { map, params, queries, scenarioFile, failures } = document;
  const listed = scenarioFile === undefined ? queries : queries.filter(({ matches }) => matches === false);
  const hasTable = scenarioFile === undefined ? queries.length > 1 && failures === undefined : listed.length > 0;
  const account = map.level && block.texts(describeLevel(map.level));
  return {
    title: `${map.file}: ${map.width} × ${map.height}, ${settingsText(params)}`,
    answer: answerOf(document),
    blocks: block.all(
      failureBlocks(document),
      drawing(document),
      account,
      hasTable && queryTable(listed),
      effort(document),
    ),
  };
}

export function mapName({ map }: PathDocument): string {
  return (map.level?.levels?.length ?? 0) > 1 ? `${map.file} ${map.level!.name}` : map.file;
}

export function settingsText(params: PathDocument['params']): string {
  const settings = [
    ALGORITHM_NAMES[params.algorithm],
    params.moves === 4 && 'no diagonals',
    params.bodySize > 1 && `body of ${params.bodySize} × ${params.bodySize}`,
    params.maxIterations !== null && `cap ${formatFixed(params.maxIterations)}`,
  ];
  return settings.filter(Boolean).join(', ');
}

export function pathWarnings({ map, queries, params }: PathDocument): string[] {
  const capped = queries.filter(({ status }) => status === 'capped').length;
  return [
    ...(map.level?.warnings ?? []),
    ...(capped > 0
      ? [`${capped} of ${queries.length} searches gave up at --max-iterations ${params.maxIterations}`]
      : []),
  ];
}

function cellText({ x, y }: Point): string {
  return `${x},${y}`;
}

function lengthText(length: number | null | undefined): string {
  return length === null || length === undefined ? '' : formatFixed(length, 3);
}

function answerOf({ map, queries, scenarioFile, mismatches, params, failures, verdict }: PathDocument): string {
  const found = queries.filter(({ status }) => status === 'found').length;
  const all = formatCount(queries.length, 'length');
  if (scenarioFile !== undefined) {
    if (queries[0]!.expected === undefined) {
      const answered = `${formatFixed(found)} of ${formatCount(queries.length, 'query', 'queries')}`;
      return `A path was found for ${answered}. Every length in ${scenarioFile} is 0, a placeholder, so nothing is compared.`;
    }
    if (mismatches === 0) return `Every length matches ${scenarioFile} (${formatFixed(queries.length)} checked).`;
    const hint = params.moves === 4 ? ' Moving AI lengths allow diagonals, and --moves 4 does not.' : '';
    return `${formatFixed(mismatches)} of ${all} ${mismatches === 1 ? 'differs' : 'differ'} from ${scenarioFile}.${hint}`;
  }
  const goal = cellText(map.player ?? queries[0]!.to);
  const spawns = formatCount(queries.length, 'spawn');
  const lost = queries.length - found;
  const where = (map.level?.levels?.length ?? 0) > 1 ? ` of ${map.level!.name}` : '';
  if (failures === 0) return `Every spawn${where} has a route to ${goal} (${formatFixed(queries.length)} checked).`;
  if (verdict === 'inconclusive')
    return `Inconclusive: the check of ${formatFixed(failures!)} of ${spawns} is in doubt.`;
  if (failures) return `${formatFixed(lost)} of ${spawns} ${lost === 1 ? 'has' : 'have'} no route to ${goal}.`;
  if (queries.length > 1) return `A path leads to ${goal} from ${formatFixed(found)} of ${spawns}.`;
  const { from, to, status, cost, path = [] } = queries[0]!;
  const ends = `from ${cellText(from)} to ${cellText(to)}`;
  const walk = `${lengthText(cost)} long, in ${formatCount(path.length - 1, 'step')}`;
  const sentences = {
    found: `The shortest path ${ends} is ${walk}.`,
    unreachable: `No path leads ${ends}.`,
    capped: `The search ${ends} gave up at its cap.`,
    blocked: `No path leads ${ends}: ${params.bodySize > 1 ? 'the body does not fit at one end' : 'one end is in a wall'}.`,
  };
  const isPartial = status !== 'found' && path.length > 0;
  return sentences[status] + (isPartial ? ` The path to the nearest cell, ${cellText(path.at(-1)!)}, is ${walk}.` : '');
}

function queryTable(queries: PathQuery[]): Block[] {
  const { expected, spawn } = queries[0]!;
  const isCompared = expected !== undefined;
  const asked = [!!spawn && 'spawn', isCompared && right('line'), right('from'), !spawn && right('to')];
  const columns = [...asked, 'status', right('length'), isCompared && right('expected'), right('nodes expanded')];
  const rows = queries.slice(0, MOST_ROWS).map(({ spawn, line, from, to, status, cost, expected, iterations }) => {
    const verdict: Cell = { text: status, tone: status === 'found' ? undefined : 'bad' };
    const asked = [spawn?.name ?? '', String(line), cellText(from), cellText(to)];
    return [...asked, verdict, lengthText(cost), lengthText(expected), formatFixed(iterations)];
  });
  const rest = queries.length - MOST_ROWS;
  return block.all(block.table(columns, rows), rest > 0 && block.text(`${formatFixed(rest)} more are in the JSON.`));
}

function effort({ queries, timing: { searchSeconds } }: PathDocument): Block {
  const nodes = queries.reduce((sum, { iterations }) => sum + iterations, 0);
  const total = `${formatCount(nodes, 'node')} expanded in ${formatSeconds(searchSeconds)}, preprocessing included`;
  const pace = `${formatNumber(nodes / queries.length, 3)} a query, ${formatCompact(queries.length / searchSeconds)} queries a second`;
  return block.text(queries.length > 1 ? `${total}: ${pace}.` : `${total}.`, 'quiet');
}

/** Why each spawn without a route has none, and what to try. */
function failureBlocks(document: PathDocument): Block[] {
  const { map, queries, params, widestBody } = document;
  const lost = map.sketch ? queries.filter(({ status }) => status !== 'found') : [];
  const named = lost.slice(0, MOST_NAMED).map((query): Block => {
    const { x, y } = query.spawn ?? query.from;
    return block.text(`${query.spawn?.name ?? 'The start'} at ${x},${y} ${causeOf(query, document)}.`, 'bad');
  });
  const advice = [
    lost.length > MOST_NAMED && `${formatFixed(lost.length - MOST_NAMED)} more are in the JSON.`,
    widestBody &&
      `A body of ${params.bodySize} × ${params.bodySize} is too wide here. With --body-size ${widestBody} nothing is cut off: use that, or widen the gaps.`,
    map.level &&
      !widestBody &&
      lost.some(({ stuck, sealed }) => stuck ?? sealed) &&
      'If the game has room there, check what was taken for walls, or try a smaller --cell-size: a thin wall takes a whole cell.',
  ];
  const doubts = [...new Set(queries.flatMap(({ doubt }) => doubt ?? []))].map((text): Block => {
    const doubted = queries.filter(({ doubt }) => doubt === text);
    const { spawn, from } = doubted[0]!;
    const first = `${spawn?.name ?? 'the start'} at ${(spawn ?? from).x},${(spawn ?? from).y}`;
    const rest = doubted.length > 1 ? ` and ${formatFixed(doubted.length - 1)} more` : '';
    return block.text(`For ${first}${rest}, ${text}.`, 'warning');
  });
  return [...named, ...doubts, ...block.texts(advice)];
}

function causeOf({ sealed, stuck, iterations }: PathQuery, { map, params }: PathDocument): string {
  const goal = map.player ? 'the player' : 'the goal';
  if (stuck) {
    const fault = stuck.isInWall ? 'is in a wall' : 'has no room for the body';
    return stuck.end === 'from' ? fault : `has no route, as ${goal} ${fault}`;
  }
  if (!sealed) return `has a route, but the search gave up at its cap of ${formatCount(iterations, 'node')}`;
  const { around, cells, left, top, right, bottom } = sealed;
  const size = params.bodySize > 1 ? '' : ` of ${formatCount(cells, 'cell')}`;
  const region = `is sealed in a region${size}, from ${left},${top} to ${right},${bottom}`;
  return around === 'from' ? region : `has no route, as ${goal} ${region}`;
}

export function pathTable(...documents: PathDocument[]): Table {
  const records = documents.flatMap(({ map, params, queries }) =>
    queries.map(({ from, to, spawn, ...query }) => {
      const ends = { fromX: from.x, fromY: from.y, toX: to.x, toY: to.y };
      return {
        map: map.file,
        algorithm: params.algorithm,
        ...ends,
        ...query,
        level: map.level?.name,
        spawn: spawn?.name,
      };
    }),
  );
  const asked = ['map', 'algorithm', 'line', 'fromX', 'fromY', 'toX', 'toY'] as const;
  const named = usedColumns(records, ['level', 'spawn', 'doubt']);
  return tableOf(records, [...asked, 'status', 'cost', 'iterations', 'expected', 'matches', ...named]);
}
