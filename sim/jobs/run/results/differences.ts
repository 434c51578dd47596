// Each point against the first. A difference is always that of the two estimates; pairing only narrows its interval.
import type { Difference, Metric, PointResult } from '../../../core/documents/run.ts';
import { estimateBoundedMean, ratioCorrelation } from '../../../core/stats/estimate/assess.ts';
import { doubtOfChanges, doubtOfUnseenChanges } from '../../../core/stats/estimate/doubt.ts';
import {
  type Estimate,
  estimateChange,
  estimateMean,
  estimatePairedChange,
  type Overlap,
  overlapCorrelation,
  variance,
  widener,
} from '../../../core/stats/estimate/intervals.ts';
import { type Bounds, isBounded, ROUNDING_NOISE } from '../../../core/stats/estimate/sample.ts';
import { toDyadic, toNumber } from '../../../core/stats/summary/dyadic.ts';
import { type Moments, NO_MOMENTS } from '../../../core/stats/summary/series.ts';
import type { NumberSummary, OutcomeSummary } from '../../../core/stats/summary/summary.ts';
import type { Evidence, MetricSource } from './metrics.ts';

export interface Side {
  source: MetricSource;
  metric: Metric;
}

type PairedEstimate = Estimate & Pick<Difference, 'doubt'>;

/** Where nothing is known of how two estimates move together, their errors add in full. */
const WORST_CORRELATION = -1;
const MOST_BARED_NOISE = 0.95;

export function describeDifference(evidence: Evidence, point: number, later: Side, first: Side): Difference {
  const paired = !evidence.model.batch;
  const estimate = paired ? pairedChange(evidence, point, later, first) : estimateChange(later.metric, first.metric);
  const doubted = [later.metric.doubt && 'this point', first.metric.doubt && 'the first point'].filter(Boolean);
  const doubt =
    doubted.length > 0 && estimate.low !== null && `The estimate is in doubt at ${doubted.join(' and at ')}.`;
  return { paired, ...estimate, ...(doubt && { doubt }) };
}

/** Marks the differences that stay apart from zero when all of the run's must hold together. */
export function markSignificant(results: PointResult[], confidence: number): void {
  const all = results.flatMap(({ differences = {} }) => Object.values(differences));
  const widen = widener(all.filter(({ mean, low, high }) => mean !== 0 && low !== high).length, confidence);
  for (const difference of all) {
    const [low, high] = widen(difference);
    difference.significant = low > 0 || high < 0;
  }
}

function pairedChange(
  { summaries, trials, confidence, beyond }: Evidence,
  point: number,
  later: Side,
  first: Side,
): PairedEstimate {
  const { source } = later;
  const correlated = (correlation: number) => estimateChange(later.metric, first.metric, correlation);
  if (later.metric.low === null || first.metric.low === null) return correlated(0);
  if (source.kind === 'ratio' && first.source.kind === 'ratio')
    return estimateChange(
      centred(later.metric),
      centred(first.metric),
      ratioCorrelation(source.sample!, first.source.sample!),
    );
  if (source.kind === 'statistic' || source.kind !== first.source.kind) return correlated(WORST_CORRELATION);

  const { outcomes, differences, onlyHere, onlyFirst } = summaries[point]!;
  const momentsIn = (part: Map<string, OutcomeSummary> | undefined) => momentsOf(source, part?.get(source.outcome));
  const changes = changesOf(source, differences.get(source.outcome));
  const areShares = later.metric.type === 'proportion' && first.metric.type === 'proportion';
  if (changes.n < later.metric.n || changes.n < first.metric.n) {
    const sides: [Overlap, Overlap] = [
      { all: momentsIn(outcomes), alone: momentsIn(onlyHere) },
      { all: momentsIn(summaries[0]!.outcomes), alone: momentsIn(onlyFirst) },
    ];
    // A resumed checkpoint may lack the trials that only one point observed.
    const isWhole = sides.every(({ all, alone }) => all.n === alone.n + changes.n);
    return correlated(isWhole ? overlapCorrelation(sides, changes, areShares) : WORST_CORRELATION);
  }
  if (areShares) {
    // Each change is 1, 0 or -1.
    const [net, changed] = [toNumber(changes.sum), toNumber(changes.sumOfSquares)];
    return estimatePairedChange((changed + net) / 2, (changed - net) / 2, changes.n, confidence);
  }
  const bounds = boundsOfChange(later.metric, first.metric);
  if (isBounded(bounds)) return estimateBoundedMean(changes, bounds, confidence);
  // Changes that are only the rounding of the two values are no events.
  const summary = changes as NumberSummary;
  const noise = ROUNDING_NOISE * Math.max(...[later, first].flatMap(({ metric }) => [-metric.min!, metric.max!]));
  // Where pairing takes next to no noise away, it bares nothing that the two estimates were not judged for.
  const noisier = Math.max(later.metric.standardDeviation ?? 0, first.metric.standardDeviation ?? 0);
  const isBared = Math.sqrt(variance(changes)) < MOST_BARED_NOISE * noisier;
  const doubt =
    doubtOfUnseenChanges(summary, beyond?.[point]?.changes.get(source.outcome) ?? [], trials) ??
    (isBared && summary.max - summary.min > noise && doubtOfChanges(summary, trials));
  return { ...estimateMean(changes, confidence), ...(doubt && { doubt: doubt.sentence }) };
}

/** The slight lean of a ratio's interval would otherwise be all that is left between two points that are alike. */
function centred({ n, mean, low, high }: Metric): Estimate {
  const halfWidth = (high! - low!) / 2;
  return { n, mean, low: mean! - halfWidth, high: mean! + halfWidth };
}

function boundsOfChange(later: Metric, first: Metric): Bounds {
  const [[least, most], [firstLeast, firstMost]] = [later, first].map(({ bounds, doubt }) =>
    doubt ? [-Infinity, Infinity] : [bounds?.[0] ?? -Infinity, bounds?.[1] ?? Infinity],
  ) as [[number, number], [number, number]];
  return [least - firstMost, most - firstLeast];
}

/** A label counts as 1 where it came up. */
function momentsOf(source: MetricSource, summary: OutcomeSummary | undefined): Moments {
  if (!summary || !('labels' in summary)) return summary ?? NO_MOMENTS;
  const sum = toDyadic((source.kind === 'label' && summary.labels.get(source.label)?.count) || 0);
  return { n: summary.n, sum, sumOfSquares: sum };
}

function changesOf(source: MetricSource, summary: OutcomeSummary | undefined): Moments {
  if (!summary || !('labels' in summary)) return summary ?? NO_MOMENTS;
  const times = (sign: string) => (source.kind === 'label' && summary.labels.get(sign + source.label)?.count) || 0;
  return { n: summary.n, sum: toDyadic(times('+') - times('-')), sumOfSquares: toDyadic(times('+') + times('-')) };
}
