// `npm run bench:games`: hunts the planted bugs, and prints the figures in docs/methods.md. It counts plays and takes no
// times, so a busy machine gives the same table.
import { parseArgs } from 'node:util';
import { markdownTable } from 'markdown-table';
import { runProps } from '../../../props/index.ts';
import { parseAmount } from '../../../sim/core/input/amount.ts';
import { createRandom } from '../../../sim/core/random/random.ts';
import { formatFixed } from '../../../sim/core/text/numbers.ts';
import { builtFile } from '../../../sim/host/installation.ts';
import { check, median } from '../peers/measurement.ts';
import { breadthFirst, commandsFind, PLANTED, type Planted, showsBug, uniformFinds } from './planted.ts';

const PLAYS = 20_000;
const UNIFORM_PLAYS = 1e6;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: 'string', default: '10' }, 'search-only': { type: 'boolean' } },
});
const seeds = Array.from({ length: parseAmount('--seeds', values.seeds, 1, 1000) }, (_, index) => index + 1);

function spanOf(numbers: number[]): string {
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  return numbers.length === 0
    ? ''
    : least === most
      ? formatFixed(least)
      : `${formatFixed(least)} to ${formatFixed(most)}`;
}

async function search({ model }: Planted, seed: number): Promise<{ plays: number; length: number }[]> {
  const file = builtFile(`bench/own/games/planted/${model.name}.js`);
  // Without it, the search would go on for `never jams`.
  const filter = model.game.invariants.map(({ name }) => name);
  const { properties } = await runProps({ file, filter, seed, runs: PLAYS, states: 0, workers: 1, timeout: 60 });
  const { runs = 0, failure } = properties.find(({ failure }) => failure) ?? {};
  if (!failure) return [];
  const [moves, luck] = [failure.moves!, failure.luck!];
  check(showsBug(model.game, moves, createRandom(luck.seed, luck.trial)), `the moves of ${model.name}, seed ${seed}`);
  return [{ plays: runs, length: moves.length }];
}

async function rowOf(planted: Planted): Promise<string[]> {
  const { name, game } = planted.model;
  const { shortest, moves } = breadthFirst(planted);
  const finds: Awaited<ReturnType<typeof search>> = [];
  for (const seed of seeds) finds.push(...(await search(planted, seed)));
  const plays = finds.map(({ plays }) => plays);
  const ours = [
    `${name}: ${planted.about}`,
    `${shortest}`,
    `${finds.length} of ${seeds.length}`,
    finds.length > 0 ? `${formatFixed(median(plays))}; ${formatFixed(Math.max(...plays))}` : '',
    spanOf(finds.map(({ length }) => length)),
  ];
  if (values['search-only']) return ours;
  const theirs = seeds.flatMap((seed) => commandsFind(game, moves, seed, PLAYS) ?? []);
  return [
    ...ours,
    `${theirs.length} of ${seeds.length}`,
    spanOf(theirs),
    formatFixed(uniformFinds(game, UNIFORM_PLAYS)),
  ];
}

const rows = [
  [
    'Game',
    'Shortest',
    'Found',
    'Plays: median; most',
    'Shrunk to',
    '`fc.commands` found',
    'Shrunk to',
    'Uniform finds in 1M',
  ],
];
for (const planted of PLANTED.filter(({ model }) => positionals.length === 0 || positionals.includes(model.name))) {
  rows.push(await rowOf(planted));
  console.error(rows.at(-1)!.join(' | '));
}
console.log(markdownTable(rows));
