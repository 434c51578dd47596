import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatCount } from '../../../../sim/core/text/numbers.ts';
import { own } from '../metrics.ts';

/**
 * The points that a chart with room for `most` shows, in the sweep's order, and in words which they are if it leaves any out.
 * Without `--best` either end of `metric` may be the good one, so both are kept.
 */
export function keptPoints(
  { results, best }: RunDocument,
  most: number,
  metric?: string,
): { points: number[]; which?: string } {
  const all = [...results.keys()];
  if (all.length <= most) return { points: all };
  const of = `of ${formatCount(all.length, 'point')}`;
  const kept = (points: number[], which: string) => ({ points: points.toSorted((a, b) => a - b), which });
  if (best) {
    const top = best.ranking.slice(0, most);
    return kept(top, `the ${top.length} ${of} with the ${best.goal === 'max' ? 'highest' : 'lowest'} ${best.metric}`);
  }
  if (metric === undefined) return kept(all.slice(0, most), `the first ${most} ${of}; --best chooses others`);
  const meanAt = (point: number) => own(results[point]!.metrics, metric)?.mean ?? null;
  const ranked = all.filter((point) => meanAt(point) !== null).sort((a, b) => meanAt(a)! - meanAt(b)!);
  if (ranked.length <= most) return kept(ranked, `the ${ranked.length} ${of} that observed it`);
  const half = most >> 1;
  return kept([...ranked.slice(0, half), ...ranked.slice(-half)], `the ${half} highest and the ${half} lowest ${of}`);
}
