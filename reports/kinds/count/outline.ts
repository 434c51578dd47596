import {
  formatCount,
  formatFixed,
  formatNumber,
  formatPercent,
  formatSeconds,
  spellOut,
} from '../../../sim/core/text/numbers.ts';
import type { CountDocument } from '../../../sim/engines/poker/documents.ts';
import { categoriesOf } from '../../../sim/engines/poker/evaluate/categories.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import type { Cell, Outline } from '../../render/outline.ts';
import { ruleFlags, titleWithRules } from '../hand/poker-rules.ts';

export function countOutline({ params, total, counts, timing }: CountDocument): Outline {
  const possible = categoriesOf(params.deck).filter((category) => counts[category] > 0);
  const most = Math.max(...Object.values(counts));
  const commonest = possible.find((category) => counts[category] === most) ?? 'highCard';
  let thisOrBetter = 0;
  const rows = possible.map((category): Cell[] => {
    const count = counts[category];
    thisOrBetter += count;
    return [
      spellOut(category),
      formatFixed(count),
      formatPercent(count / total, 6),
      formatNumber(total / count, 3),
      { text: formatPercent(thisOrBetter / total, 4), tone: 'quiet' },
      { bar: count / most },
    ];
  });
  return {
    title: titleWithRules(`Hands of ${params.cards} cards`, params),
    answer: `Of exactly ${formatCount(total, 'hand')}, the commonest is ${spellOut(commonest)} (${formatPercent(most / total)}).`,
    blocks: [
      {
        type: 'table',
        columns: [
          { title: 'Category' },
          { title: 'Hands', align: 'right' },
          { title: 'Probability', align: 'right' },
          { title: '1 in', align: 'right' },
          { title: 'Or better', align: 'right', optional: true },
          { title: '', optional: true },
        ],
        rows,
      },
      { type: 'text', text: `Counted in ${formatSeconds(timing.wallSeconds)}. To repeat:`, tone: 'quiet' },
      { type: 'verbatim', lines: [shellCommand(['count', '--cards', params.cards, ...ruleFlags(params)])] },
    ],
  };
}
