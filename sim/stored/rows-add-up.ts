// A checkpoint of version 0.1.0 holds no digest of its rows. But it holds their exact summaries, which can be made again.
import { pipeline } from 'node:stream/promises';
import { parse } from 'csv-parse';
import type { AnyModel } from '../core/model/model.ts';
import { Columns } from '../core/stats/record/columns.ts';
import { subtract } from '../core/stats/summary/dyadic.ts';
import type { LabelSummary, NumberSummary, OutcomeSummary, PointSummary } from '../core/stats/summary/summary.ts';

type SameTrial = (a: number, b: number) => boolean;

/** Whether the records, which begin with `keyCount` keys, are in trial order and give the checkpoint's summaries. */
export async function rowsAddUp(
  source: AsyncIterable<Buffer>,
  keyCount: number,
  model: AnyModel,
  { rows, summaries }: { rows?: { outcomes: string[] } | undefined; summaries: PointSummary[] },
): Promise<boolean> {
  // A batch model's summaries know only the block in which a value first came up.
  const sameTrial: SameTrial = (a, b) => model.batch !== undefined || a === b;
  const found = summaries.map(() => new Columns());
  let [count, inOrder] = [0, true];
  await pipeline(source, parse({ relaxColumnCount: true }), async (records: AsyncIterable<string[]>) => {
    for await (const cells of records) {
      const [trial, point] = [Math.floor(count / summaries.length), count++ % summaries.length];
      inOrder &&= cells[0] === String(trial);
      rows!.outcomes.forEach((name, index) => {
        const [cell, saved] = [cells[keyCount + index], summaries[point]!.outcomes.get(name)];
        // The rows of a batch model may show more than it tallies.
        if (saved !== undefined) found[point]!.named(name).add(cell ? valueIn(cell, saved) : null, trial);
      });
    }
  });
  const agrees = (columns: Columns, point: number) =>
    [...columns.summarise()].every(([name, summary]) =>
      isSame(summaries[point]!.outcomes.get(name)!, summary, sameTrial),
    );
  return inOrder && found.every(agrees);
}

function valueIn(cell: string, saved: OutcomeSummary): unknown {
  if (saved?.type === 'number') return Number(cell);
  if (saved?.type === 'boolean') return cell === 'true';
  if (saved?.type === 'list') return JSON.parse(cell);
  // Text that looks like a formula was written after a quote.
  return cell.startsWith("'") && !(saved as LabelSummary | null)?.labels.has(cell) ? cell.slice(1) : cell;
}

function isSame(saved: OutcomeSummary, found: OutcomeSummary, sameTrial: SameTrial): boolean {
  if (!saved) return !found;
  return 'labels' in saved
    ? hasLabels(saved, found as LabelSummary | null, sameTrial)
    : hasNumbers(saved, found as NumberSummary | null, sameTrial);
}

function hasLabels(saved: LabelSummary, found: LabelSummary | null, sameTrial: SameTrial): boolean {
  // An empty text and no outcome both left an empty cell.
  const labels = [...saved.labels].filter(([label]) => label !== '' || saved.type === 'list');
  return (
    labels.length === (found?.labels.size ?? 0) &&
    labels.every(([label, { count, firstTrial }]) => {
      const seen = found?.labels.get(label);
      return seen?.count === count && sameTrial(seen.firstTrial, firstTrial);
    })
  );
}

function hasNumbers(saved: NumberSummary, found: NumberSummary | null, sameTrial: SameTrial): boolean {
  return (
    found?.n === saved.n &&
    (['sum', 'sumOfSquares'] as const).every((sum) => subtract(saved[sum], found[sum]).mantissa === 0n) &&
    (['minTrial', 'maxTrial'] as const).every((trial) => sameTrial(saved[trial], found[trial]))
  );
}
