// `npm run bench:peers`: measures every claim of speed and memory, and prints the figures in docs/methods.md. Each
// figure is measured in a process of its own, so that no entrant inherits another's compiled code or heap.

import { parseArgs } from 'node:util';
import { markdownTable } from 'markdown-table';
import { parseAmount } from '../../../sim/core/input/amount.ts';
import { builtFile, describeEnvironment } from '../../../sim/host/installation.ts';
import { group as arena } from './arena.ts';
import { group as games } from './games.ts';
import { group as mcts } from './mcts.ts';
import { type Comparison, type Group, median, type Settings, timeNode } from './measurement.ts';
import { group as paths } from './paths.ts';
import { group as poker } from './poker.ts';
import { group as redis } from './redis.ts';
import { group as runner } from './runner.ts';
import { group as graph } from './state-graph.ts';

/** A comparison with its figures, one for each round. */
export interface Measured extends Comparison {
  ourFigures: number[];
  theirFigures: number[];
}

export const show = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 3, notation: value < 1e6 ? 'standard' : 'compact' });

function withRange(values: number[], unit: string): string {
  const range = values.length > 1 ? ` (${show(Math.min(...values))} to ${show(Math.max(...values))})` : '';
  return `${show(median(values))} ${unit}${range}`;
}

function cellsOf({ work, unit, against, ourFigures, theirFigures }: Measured): string[] {
  if (!against) return [work, withRange(ourFigures, unit)];
  const ratios = ourFigures.map((figure, round) => figure / theirFigures[round]!);
  return [
    work,
    `${show(median(ourFigures))} ${unit}`,
    against.name,
    show(median(theirFigures)),
    withRange(ratios, '×'),
  ];
}

function tableOf(rows: Measured[]): string {
  return markdownTable([['Work', 'shufflekit', 'Against', 'Its figure', 'Ratio'], ...rows.map(cellsOf)]);
}

const GROUPS: Record<string, Group> = { poker, paths, arena, games, graph, mcts, runner, redis };
const USAGE = `npm run bench:peers -- [--rounds N] [--maps FOLDER] [${Object.keys(GROUPS).join(' | ')}]…`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string' },
    maps: { type: 'string' },
    measure: { type: 'string' },
    help: { type: 'boolean' },
  },
});
const settings: Settings = { maps: values.maps };
const chosen = positionals.length > 0 ? positionals : Object.keys(GROUPS);

function measureApart(groupName: string, name: string): number {
  const maps = values.maps ? ['--maps', values.maps] : [];
  const figure = Number(timeNode([builtFile('bench/own/peers/main.js'), groupName, '--measure', name, ...maps])[0]);
  console.error(`${show(figure).padStart(10)}  ${name}`);
  return figure;
}

function measureGroup(groupName: string): Measured[] {
  const group = GROUPS[groupName]!;
  const comparisons = group.comparisons(settings);
  const names = new Set(comparisons.flatMap(({ ours, against }) => (against ? [ours, against.figure] : [ours])));
  const length = values.rounds === undefined ? group.rounds : parseAmount('--rounds', values.rounds, 1, 100);
  const rounds = Array.from({ length }, (_, round) => {
    console.error(`${groupName}, round ${round + 1} of ${length}`);
    return new Map([...names].map((name) => [name, measureApart(groupName, name)]));
  });
  const figuresOf = (name: string) => rounds.map((figures) => figures.get(name)!);
  return comparisons.map((comparison) => ({
    ...comparison,
    ourFigures: figuresOf(comparison.ours),
    theirFigures: comparison.against ? figuresOf(comparison.against.figure) : [],
  }));
}

if (values.help || !chosen.every((name) => Object.hasOwn(GROUPS, name))) {
  console.error(USAGE);
  process.exitCode = values.help ? 0 : 2;
} else if (values.measure !== undefined) {
  process.stdout.write(String(await GROUPS[chosen[0]!]!.measurements[values.measure]!(settings)));
} else {
  const table = tableOf(chosen.flatMap(measureGroup));
  const { node, cpu, cores } = describeEnvironment();
  console.log(`\nMeasured on ${cores} cores of ${cpu}, with Node ${node}.\n\n${table}`);
}
