import type { ReplayDocument } from '../../sim/documents/run.ts';
import { formatNumber } from '../numbers.ts';
import type { Block, Outline } from '../outline.ts';
import { settingBlocks } from './run.ts';

const MOST_ITEMS = 12;

export function replayOutline({ model, trial, seed, params, changed, outcome, violations }: ReplayDocument): Outline {
  const rows = Object.entries(outcome).map(([name, value]) => [
    name,
    { text: valueText(value), tone: 'strong' as const },
  ]);
  return {
    title: `${model}: trial ${trial}, seed ${seed}`,
    answer: violations.length > 0 ? 'This trial violates an invariant.' : 'The trial ran again, with these outcomes.',
    blocks: [
      ...settingBlocks(params, changed),
      { type: 'table', columns: [{ title: 'outcome' }, { title: 'value' }], rows },
      ...violations.map((name): Block => ({ type: 'text', text: `✗ Violated: ${name}`, tone: 'bad' })),
    ],
  };
}

function valueText(value: ReplayDocument['outcome'][string]): string {
  if (value === null) return 'not observed';
  if (!Array.isArray(value)) return typeof value === 'number' ? formatNumber(value, 6) : String(value);
  const counts = new Map<string, number>();
  for (const item of value) counts.set(item, (counts.get(item) ?? 0) + 1);
  const items = [...counts].map(([item, count]) => (count > 1 ? `${item} (${count})` : item));
  return items.slice(0, MOST_ITEMS).join('; ') + (items.length > MOST_ITEMS ? '; …' : '') || 'none';
}
