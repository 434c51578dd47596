import { intervalTitle } from '../../sim/core/text/estimates.ts';
import { formatCompact, formatCount, formatFixed, formatNumber, formatSeconds } from '../../sim/core/text/numbers.ts';
import { mainTest } from '../../sim/engines/poker/audit/cautions.ts';
import { choose, sum } from '../../sim/engines/poker/cards/combinations.ts';
import type { AuditDocument, AuditTest, TestName } from '../../sim/engines/poker/documents.ts';
import type { Chart } from '../charts/chart.ts';
import { COLORS, type Figure, type FigureGroup, percentTick } from '../charts/figure.ts';
import { shellCommand } from '../commands/shell-command.ts';
import { type Kind, type Table, tableOf } from '../kind.ts';
import * as block from '../render/block.ts';
import { type Block, type Cell, type Outline, optional, right } from '../render/outline.ts';
import { ruleFlags, titleWithRules } from './poker-rules.ts';

const SHOWN_CELLS = 3;
const TEST_TITLES: Record<TestName, string> = {
  cards: 'Cards dealt',
  together: 'Cards dealt together',
  positions: 'Cards by position',
  neighbours: 'Neighbouring cards',
  steps: 'Order left from a fresh deck',
  categories: 'Hand categories',
  lastCards: 'Cards of the last deal',
  lastPositions: 'Moves since the last deal',
  lastSteps: 'Order left from the last deal',
  repeats: 'Repeated deals',
};
const OWN_RANDOMNESS = 'The shuffle has randomness of its own, so no seed repeats these deals. To audit new ones:';
const LEAST_SHOWN_P_VALUE = 1e-6;
/** The interval of a rarer count would dwarf the others. */
const LEAST_CHARTED_EXPECTED = 5;

export const audit: Kind<AuditDocument> = {
  faultOf({ tests, names }) {
    const test = tests.findIndex(({ grid }) => grid?.some((row) => row.length !== names.length));
    return test < 0
      ? undefined
      : { path: ['tests', test, 'grid'], message: 'each row must have a count for each card' };
  },
  outline: auditOutline,
  warnings: ({ warnings }) => warnings,
  table: auditTable,
  pictures: auditFigures,
  provenance: ({ params }) => ({ params }),
};

export function auditOutline(document: AuditDocument): Outline {
  const { file, params, confidence, timing } = document;
  const method =
    `A fair dealer fails at most 1 audit in ${formatNumber(1 / (1 - confidence), 3)}: p-values and intervals allow for ` +
    'the number of tests. "Would catch" is the least bias of one count that is caught 9 times in 10; less could pass.';
  const took = `Audited in ${formatSeconds(timing.wallSeconds)}.`;
  return {
    title: titleWithRules(`Audit of ${file ?? 'a shuffle'}`, { ...params, wild: '' }),
    answer: document.biased ? biasSentence(document) : passSentence(document),
    blocks: block.all(
      testsTable(document),
      findings(document),
      block.text(method, 'quiet'),
      file && document.repeatable === false
        ? [block.text(`${took} ${OWN_RANDOMNESS}`, 'quiet'), block.verbatim([repeatCommand(document, file)])]
        : block.repeat(took, file && repeatCommand(document, file)),
    ),
  };
}

const dealsOf = ({ deals, params }: AuditDocument): string =>
  `${formatCount(deals, 'deal')} of ${formatCount(params.cards, 'card')}`;

function passSentence(document: AuditDocument): string {
  const { name, worst } = mainTest(document.tests);
  const { detectable } = worst[0]!;
  const chance = name === 'positions' ? "one card's chance of one position" : "one card's chance of being dealt";
  const size = detectable === null ? 'Any bias' : `A bias of under ${formatSize(detectable)}`;
  return `No bias was found in ${dealsOf(document)}. ${size} in ${chance} could have passed.`;
}

function biasSentence(document: AuditDocument): string {
  const failed = document.tests.filter(({ biased }) => biased);
  const verdict = `The dealer is biased: ${failed.length} of ${document.tests.length} tests fail on ${dealsOf(document)}.`;
  const cell = failed.flatMap(({ worst }) => worst).find(({ biased }) => biased);
  if (!cell) return `${verdict} The bias is spread over many counts, none of which proves it alone.`;
  const times = `${formatCount(cell.observed, 'time')}, where ${formatNumber(cell.expected, 3)} would be fair`;
  return `${verdict} For one, ${cell.what} came ${times}.`;
}

function testsTable({ tests, deals }: AuditDocument): Block {
  return block.table(
    ['Test', 'Verdict', right('p-value'), optional(right('Biased counts')), right('Would catch')],
    tests.map((test): Cell[] => [
      TEST_TITLES[test.name],
      test.biased ? { text: 'biased', tone: 'bad' } : { text: 'passed', tone: 'good' },
      formatPValue(test.pValue),
      `${formatFixed(test.biasedCells)} of ${formatFixed(test.cells)}`,
      formatDetectable(test, deals),
    ]),
  );
}

/** The counts that are biased; for a test that only fails as a whole, those that come nearest. */
function findings({ tests, confidence }: AuditDocument): Block[] {
  const rows = tests.flatMap(({ biased, biasedCells, worst }) =>
    worst.slice(0, biased ? Math.min(biasedCells || SHOWN_CELLS, SHOWN_CELLS) : 0).map((cell): Cell[] => {
      const { mean, low, high } = cell.bias;
      // Beside next to nothing, a ratio says less than the two counts.
      const sizes = cell.expected < 0.01 ? ['', ''] : [formatBias(mean), `${formatBias(low)} to ${formatBias(high)}`];
      const what = { text: cell.what, tone: cell.biased ? undefined : ('quiet' as const) };
      return [what, formatFixed(cell.observed), formatNumber(cell.expected, 3), ...sizes];
    }),
  );
  if (rows.length === 0) return [];
  const columns = ['What', ...['Came', 'Fair', 'Bias', intervalTitle(confidence)].map(right)];
  return [block.heading('The least likely counts'), block.table(columns, rows)];
}

function repeatCommand({ seed, deals, params, names, confidence }: AuditDocument, file: string): string {
  const dealt = { cards: params.cards < names.length && params.cards, unordered: !params.ordered };
  const rules = ruleFlags({ ...params, wild: '' });
  return shellCommand(['audit', file, seed === undefined ? {} : { deals, seed }, dealt, rules, { confidence }]);
}

function formatPValue(pValue: number): string {
  return pValue < LEAST_SHOWN_P_VALUE ? `< ${formatNumber(LEAST_SHOWN_P_VALUE)}` : formatNumber(pValue, 2);
}

const formatSize = (bias: number): string => `${formatNumber(100 * bias, 2)}%`;

const formatBias = (bias: number): string => `${bias > 0 ? '+' : ''}${formatSize(bias)}`;

/** The least bias that the test would catch; a span where its counts differ in how common they are. */
function formatDetectable({ name, worst }: AuditTest, deals: number): string {
  const sizes = worst.flatMap(({ detectable }) => detectable ?? []);
  if (sizes.length === 0) return 'none';
  const { expected } = worst[0]!;
  // Of s equally likely decks, one pair of deals in s is a repeat.
  if (name === 'repeats') return `${formatCompact(choose(deals, 2) / (expected * (1 + sizes[0]!)))} seeds`;
  return [...new Set([Math.min(...sizes), Math.max(...sizes)].map(formatSize))].join(' to ');
}

/** A line for each of the least likely counts of each test. */
function auditTable({ tests, deals }: AuditDocument): Table {
  const records = tests.flatMap(({ name, biased, pValue, worst }) => {
    const test = { deals, test: name, testBiased: biased, testPValue: pValue };
    return worst.map((cell) => ({ ...test, ...cell, ...cell.bias, bias: cell.bias.mean }));
  });
  const ofCell = ['what', 'observed', 'expected', 'bias', 'low', 'high', 'biased', 'pValue', 'detectable'] as const;
  return tableOf(records, ['deals', 'test', 'testBiased', 'testPValue', ...ofCell]);
}

function auditFigures({ tests, names }: AuditDocument): FigureGroup[] {
  const maps = tests.flatMap((test) => (test.grid ? gridFigure(test, test.grid, names) : []));
  return [{ figures: [...maps, ...worstFigures(tests)] }];
}

function gridFigure({ name }: AuditTest, grid: number[][], names: string[]): Figure {
  const fair = sum(grid[0]!) / names.length;
  const cells = grid.flatMap((counts, row) =>
    counts.map((count, column) => ({ row, column, value: count / fair - 1 })),
  );
  const positions = names.map((_, position) => String(position + 1));
  const x =
    name === 'positions'
      ? { label: 'card', values: names.map((card) => card.replace('card ', '')) }
      : { label: 'position in the last deal', values: positions };
  const y = { label: 'position', values: positions.slice(0, grid.length) };
  const noise = formatSize(2 * Math.sqrt((1 - 1 / names.length) / fair));
  const caption = `Against a fair share. A fair dealer shows no pattern, and 19 cells in 20 within ±${noise}`;
  return { title: TEST_TITLES[name], caption, chart: { shape: 'heat', cells, x, y, percent: true } };
}

function worstFigures(tests: AuditTest[]): Figure[] {
  const cells = tests.flatMap(({ worst }) => worst.find(({ expected }) => expected >= LEAST_CHARTED_EXPECTED) ?? []);
  if (cells.length === 0) return [];
  const rows = cells.map(({ what, bias: { mean, low, high }, biased }) => {
    return { label: what, value: mean, low, high, text: formatBias(mean), color: biased ? COLORS.bad : COLORS.main };
  });
  const chart: Chart = { shape: 'dot', rows, origin: 0, format: percentTick };
  const caption = 'Against a fair share. A count is biased when its interval misses zero';
  return [{ title: 'The least likely count of each test', caption, chart, wide: true }];
}
