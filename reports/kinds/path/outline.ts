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
import type { Block, Cell, Outline } from '../../render/outline.ts';
import { drawing } from './drawing.ts';
import { failureBlocks } from './failures.ts';

const MOST_ROWS = 20;
const ALGORITHM_NAMES = { astar: 'A*', jps: 'jump point search', flow: 'flow field' };

export function pathOutline(document: PathDocument): Outline {
  const { map, params, queries, scenarioFile, failures } = document;
  const listed = scenarioFile === undefined ? queries : queries.filter(({ matches }) => matches === false);
  const hasTable = scenarioFile === undefined ? queries.length > 1 && failures === undefined : listed.length > 0;
  const account = map.level ? describeLevel(map.level).map((text): Block => ({ type: 'text', text })) : [];
  return {
    title: `${map.file}: ${map.width} × ${map.height}, ${settingsText(params)}`,
    answer: answerOf(document),
    blocks: [
      ...failureBlocks(document),
      ...drawing(document),
      ...account,
      ...(hasTable ? queryTable(listed) : []),
      effort(document),
    ],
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
  const titles = ['spawn', 'line', 'from', 'to', 'status', 'length', 'expected', 'nodes expanded'];
  const hidden = [...(spawn ? ['to'] : ['spawn']), ...(expected === undefined ? ['line', 'expected'] : [])];
  const isShown = (_: unknown, index: number) => !hidden.includes(titles[index]!);
  const rows = queries
    .slice(0, MOST_ROWS)
    .map(({ spawn, line, from, to, status, cost, expected, iterations }): Cell[] => {
      const verdict: Cell = { text: status, tone: status === 'found' ? undefined : 'bad' };
      const asked = [spawn?.name ?? '', String(line), cellText(from), cellText(to)];
      return [...asked, verdict, lengthText(cost), lengthText(expected), formatFixed(iterations)].filter(isShown);
    });
  const columns = titles
    .filter(isShown)
    .map((title) => (['spawn', 'status'].includes(title) ? { title } : { title, align: 'right' as const }));
  const rest = `${formatFixed(queries.length - MOST_ROWS)} more are in the JSON.`;
  return [
    { type: 'table', columns, rows },
    ...(queries.length > MOST_ROWS ? [{ type: 'text' as const, text: rest }] : []),
  ];
}

function effort({ queries, timing: { searchSeconds } }: PathDocument): Block {
  const nodes = queries.reduce((sum, { iterations }) => sum + iterations, 0);
  const total = `${formatCount(nodes, 'node')} expanded in ${formatSeconds(searchSeconds)}, preprocessing included`;
  const pace = `${formatNumber(nodes / queries.length, 3)} a query, ${formatCompact(queries.length / searchSeconds)} queries a second`;
  return { type: 'text', text: queries.length > 1 ? `${total}: ${pace}.` : `${total}.`, tone: 'quiet' };
}
