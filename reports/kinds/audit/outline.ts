import { intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber, formatSeconds } from '../../../sim/core/text/numbers.ts';
import { mainTest } from '../../../sim/engines/poker/audit/cautions.ts';
import type { AuditDocument } from '../../../sim/engines/poker/documents.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import type { Block, Cell, Outline } from '../../render/outline.ts';
import { ruleFlags, titleWithRules } from '../hand/poker-rules.ts';
import { formatBias, formatDetectable, formatPValue, formatSize, TEST_TITLES } from './words.ts';

const SHOWN_CELLS = 3;

export function auditOutline(document: AuditDocument): Outline {
  const { file, params, confidence, timing } = document;
  const method =
    `A fair dealer fails at most 1 audit in ${formatNumber(1 / (1 - confidence), 3)}: p-values and intervals allow for ` +
    'the number of tests. "Would catch" is the least bias of one count that is caught 9 times in 10; less could pass.';
  const took = `Audited in ${formatSeconds(timing.wallSeconds)}.`;
  return {
    title: titleWithRules(`Audit of ${file ?? 'a shuffle'}`, { ...params, wild: '' }),
    answer: document.biased ? biasSentence(document) : passSentence(document),
    blocks: [
      testsTable(document),
      ...findings(document),
      { type: 'text', text: method, tone: 'quiet' },
      { type: 'text', text: file ? `${took} To repeat:` : took, tone: 'quiet' },
      ...(file ? [{ type: 'verbatim', lines: [repeatCommand(document, file)] } satisfies Block] : []),
    ],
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
  return {
    type: 'table',
    columns: [
      { title: 'Test' },
      { title: 'Verdict' },
      { title: 'p-value', align: 'right' },
      { title: 'Biased counts', align: 'right', optional: true },
      { title: 'Would catch', align: 'right' },
    ],
    rows: tests.map((test): Cell[] => [
      TEST_TITLES[test.name],
      test.biased ? { text: 'biased', tone: 'bad' } : { text: 'passed', tone: 'good' },
      formatPValue(test.pValue),
      `${formatFixed(test.biasedCells)} of ${formatFixed(test.cells)}`,
      formatDetectable(test, deals),
    ]),
  };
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
  const numbers = ['Came', 'Fair', 'Bias', intervalTitle(confidence)].map((title) => ({
    title,
    align: 'right' as const,
  }));
  return [
    { type: 'heading', text: 'The least likely counts' },
    { type: 'table', columns: [{ title: 'What' }, ...numbers], rows },
  ];
}

function repeatCommand({ seed, deals, params, names, confidence }: AuditDocument, file: string): string {
  return shellCommand([
    'audit',
    file,
    ...(seed === undefined ? [] : ['--deals', deals, '--seed', seed]),
    ...(params.cards < names.length ? ['--cards', params.cards] : []),
    ...(params.ordered ? [] : ['--unordered']),
    ...ruleFlags({ ...params, wild: '' }),
    '--confidence',
    confidence,
  ]);
}
