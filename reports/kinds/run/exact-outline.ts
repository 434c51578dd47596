// A run with --exact: the same tables as a sampled one, less what speaks of sampling, and with whole distributions.

import type { RunDocument } from '../../../sim/core/documents/run.ts';
import { brokenText } from '../../../sim/core/model/invariant.ts';
import { formatOneIn, intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatCount, formatNumber, formatSeconds } from '../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../sim/core/text/point-label.ts';
import type { Block, Cell, Outline } from '../../render/outline.ts';
import { answerOf } from './answer.ts';
import { expectationBlocks } from './blocks/checks.ts';
import { curveBlocks } from './blocks/curves.ts';
import { pointBlocks } from './blocks/point-tables.ts';
import { rankingBlocks } from './blocks/ranking.ts';
import { sweepBlocks } from './blocks/sweep-table.ts';
import { tallyBlocks } from './blocks/tallies.ts';
import { titleOf } from './metrics.ts';

const MOST_VALUES = 20;
const MOST_DISTRIBUTIONS = 4;
const MOST_VIOLATIONS = 40;

const formatChance = (probability: number): string => `${formatNumber(100 * probability, 6)}%`;

export function exactOutline(document: RunDocument, settings: Block[]): Outline {
  const { results, model, confidence } = document;
  const paths = formatCount(
    results.reduce((sum, { trials }) => sum + trials, 0),
    'path',
  );
  const tables = [
    ...(results.length > 1 ? sweepBlocks(document) : pointBlocks(document, results[0]!)),
    ...rankingBlocks(document),
    ...curveBlocks(document),
    ...expectationBlocks(document),
  ];
  return {
    title: `${model}: exact, from ${paths}${results.length > 1 ? ` at ${formatCount(results.length, 'point')}` : ''}`,
    answer: answerOf(document),
    blocks: [
      ...settings,
      ...tables.flatMap((block) => withoutColumns(block, [intervalTitle(confidence), 'n', 'count'])),
      ...(results.length === 1 ? distributionBlocks(document) : []),
      ...tallyBlocks(document),
      ...invariantBlocks(document),
      { type: 'text', text: footnote(document), tone: 'quiet' },
    ],
  };
}

function footnote({ results, timing }: RunDocument): string {
  const hasNulls = results.some(({ metrics, trials }) => Object.values(metrics).some(({ n }) => n < trials));
  return [
    results.length > 1 && 'Differences are from the first point.',
    hasNulls && 'A mean covers the paths on which its outcome is not null.',
    `${formatSeconds(timing.wallSeconds)} on ${formatCount(timing.workers, 'worker')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The notes beside a table explain its intervals, and go with them. */
function withoutColumns(block: Block, titles: string[]): Block[] {
  if (block.type !== 'table') return block.type === 'text' && !/JSON|CSV/i.test(block.text) ? [] : [block];
  const isKept = (_: unknown, index: number) =>
    index === 0 || block.columns[index]!.align !== 'right' || !titles.includes(block.columns[index]!.title);
  return [{ ...block, columns: block.columns.filter(isKept), rows: block.rows.map((row) => row.filter(isKept)) }];
}

function distributionBlocks(document: RunDocument): Block[] {
  const short = Object.entries(document.results[0]!.metrics).filter(
    ([, { distribution = [] }]) => distribution.length > 1 && distribution.length <= MOST_VALUES,
  );
  return short.slice(0, MOST_DISTRIBUTIONS).map(([name, { distribution = [] }]) => {
    const most = Math.max(...distribution.map(({ probability }) => probability));
    const rows = distribution.map(({ value, probability }): Cell[] => [
      formatNumber(value, 6),
      formatChance(probability),
      formatOneIn(probability),
      { bar: probability / most },
    ]);
    const columns = [titleOf(document, name), 'probability', '1 in'].map((title) => ({
      title,
      align: 'right' as const,
    }));
    return { type: 'table', columns: [...columns, { title: '', optional: true }], rows };
  });
}

function invariantBlocks(document: RunDocument): Block[] {
  const { invariants, results } = document;
  const broken = results.flatMap(({ violations }, point) => violations.map((violation) => ({ ...violation, point })));
  if (broken.length === 0 && invariants.length > 0)
    return [{ type: 'text', text: `✓ Held on every path: ${invariants.join('; ')}.`, tone: 'good' }];
  return broken
    .slice(0, MOST_VIOLATIONS)
    .flatMap(({ invariant, message, count, probability = 0, draws = [], point }): Block[] => {
      const where = results.length > 1 ? ` at ${pointLabel(document, point)}` : '';
      const text = `✗ Violated on ${formatCount(count, 'path')}${where}, with a probability of ${formatChance(probability)}: ${brokenText(invariant, message)}. The draws of the first:`;
      return [
        { type: 'text', text, tone: 'bad' },
        { type: 'verbatim', lines: draws.length > 0 ? draws : ['none'] },
      ];
    });
}
