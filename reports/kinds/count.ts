import {
  formatCount,
  formatFixed,
  formatNumber,
  formatPercent,
  formatSeconds,
  formatShare,
  spellOut,
} from '../../sim/core/text/numbers.ts';
import type { CountDocument } from '../../sim/engines/poker/documents.ts';
import { categoriesOf } from '../../sim/engines/poker/evaluate/categories.ts';
import type { Chart } from '../charts/chart.ts';
import { type FigureGroup, percentTick } from '../charts/figure.ts';
import { shellCommand } from '../commands/shell-command.ts';
import { type Kind, type Table, tableOf } from '../kind.ts';
import * as block from '../render/block.ts';
import { BAR_COLUMN, type Cell, type Outline, optional, quiet, right } from '../render/outline.ts';
import { ruleFlags, titleWithRules } from './poker-rules.ts';

export const count: Kind<CountDocument> = {
  outline: countOutline,
  table: countTable,
  pictures: countFigures,
  provenance: ({ params }) => ({ params }),
};

export function countOutline({ params, total, counts, timing }: CountDocument): Outline {
  const possible = categoriesOf(params.deck).filter((category) => counts[category] > 0);
  const most = Math.max(...Object.values(counts));
  const commonest = possible.find((category) => counts[category] === most) ?? 'highCard';
  const command = shellCommand(['count', { cards: params.cards }, ruleFlags(params)]);
  let thisOrBetter = 0;
  const rows = possible.map((category): Cell[] => {
    const count = counts[category];
    thisOrBetter += count;
    return [
      spellOut(category),
      formatFixed(count),
      formatPercent(count / total, 6),
      formatNumber(total / count, 3),
      quiet(formatPercent(thisOrBetter / total, 4)),
      { bar: count / most },
    ];
  });
  return {
    title: titleWithRules(`Hands of ${params.cards} cards`, params),
    answer: `Of exactly ${formatCount(total, 'hand')}, the commonest is ${spellOut(commonest)} (${formatPercent(most / total)}).`,
    blocks: [
      block.table(
        ['Category', right('Hands'), right('Probability'), right('1 in'), optional(right('Or better')), BAR_COLUMN],
        rows,
      ),
      ...block.repeat(`Counted in ${formatSeconds(timing.wallSeconds)}.`, command),
    ],
  };
}

function countTable({ params, counts, total }: CountDocument): Table {
  const records = Object.entries(counts).map(([category, count]) => {
    return { ...params, category, count, total, probability: count / total };
  });
  return tableOf(records, ['cards', 'wild', 'jokers', 'deck', 'category', 'count', 'total', 'probability']);
}

function countFigures({ params, counts, total }: CountDocument): FigureGroup[] {
  const rows = categoriesOf(params.deck)
    .filter((category) => counts[category] > 0)
    .map((category) => {
      const value = counts[category] / total;
      return { label: spellOut(category), value, text: formatShare(value, 3) };
    });
  const chart: Chart = { shape: 'dot', rows, log: true, format: percentTick, reach: [1] };
  return [{ figures: [{ title: 'Exact frequencies', caption: 'Share of all hands, on a log scale', chart }] }];
}
