// What a point's result says of all that its trials did not show.
import type { Difference, Metric, PointResult, RunDocument } from '../../../core/documents/run.ts';
import type { Series } from '../../../core/stats/summary/series.ts';
import { totalOf } from '../../../core/sums.ts';
import { formatNumber } from '../../../core/text/numbers.ts';
import type { Beyond } from './metrics.ts';

const ROUNDING = 1e-9;

export function describeLook(beyond: Beyond[] = []): Pick<RunDocument, 'tiltedPlays' | 'paths' | 'failedPath'> {
  const failedPath = beyond[0]?.failure?.doubt;
  const [tiltedPlays, paths] = [totalOf(beyond, (it) => it.plays), totalOf(beyond, (it) => it.walked?.trials ?? 0)];
  return { ...(tiltedPlays > 0 && { tiltedPlays }), ...(paths > 0 && { paths }), ...(failedPath && { failedPath }) };
}

export function addBeyond(result: PointResult, { walked, failure, obstacle }: Beyond): void {
  for (const [name, metric] of Object.entries(result.metrics)) {
    const doubt = failure?.judged.includes(name) ? failure.doubt : walked?.metrics[name]?.doubt;
    if (doubt) metric.doubt = failure ? doubt : (metric.doubt ?? doubt);
  }
  if (obstacle) result.warnings = [...(result.warnings ?? []), `rare outcomes were not looked for: ${obstacle}`];
  if (!walked) return;
  const seen = new Set(result.violations.map(({ invariant }) => invariant));
  result.violations.push(...walked.violations.filter(({ invariant }) => !seen.has(invariant)));
  for (const part of ['metrics', 'differences'] as const) {
    for (const [name, { mean }] of Object.entries(walked[part] ?? {})) {
      if (mean !== null && Object.hasOwn(result[part] ?? {}, name)) addExact(result[part]![name]!, mean);
    }
  }
}

/** Chance alone hardly ever leaves the truth as far past an end of the interval as that is from the estimate. */
function addExact(estimate: Metric | Difference, exact: number): void {
  estimate.exact ??= exact;
  const { mean, low, high } = estimate;
  if (mean === null || low === null || high === null) return;
  const reach = 2 * (exact > mean ? high - mean : mean - low) + ROUNDING * Math.max(Math.abs(mean), 1);
  if (Math.abs(exact - mean) > reach) estimate.doubt ??= `Its exact value is ${formatNumber(exact)}.`;
}

/** The results that verdicts are drawn from, which are exact where every path was walked. */
export function bestKnown(results: PointResult[], beyond: Beyond[] | undefined): PointResult[] {
  return results.map((result, point) => {
    const walked = beyond?.[point]?.walked;
    const metrics = { ...result.metrics, ...walked?.metrics };
    return walked ? { ...result, metrics, differences: { ...result.differences, ...walked.differences } } : result;
  });
}

/** For ranking. A metric with a tail is in doubt, so it still neither beats nor loses to another. */
export function withTailsCounted(result: PointResult): PointResult {
  const metrics = Object.entries(result.metrics).map(([name, it]) => [name, { ...it, mean: it.tail?.mean ?? it.mean }]);
  return { ...result, metrics: Object.fromEntries(metrics) };
}

/** A curve shares the doubt of the outcome of its name. A tail that has no such curve may belong to any. */
export function doubtCurves({ metrics, series = {} }: PointResult, sums: Series | undefined): void {
  const stray = sums && Object.keys(metrics).find((name) => metrics[name]!.tail && !sums.has(name));
  for (const [name, items] of Object.entries(series)) {
    const source = Object.hasOwn(metrics, name) ? metrics[name]!.doubt && name : stray;
    if (!source || sums!.get(name)!.isShare) continue;
    for (const item of items) if (item.step > 0) item.doubt = `The outcome ${source} is in doubt.`;
  }
}
