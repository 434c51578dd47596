import type { Metric, PointResult, RunDocument } from '../../core/documents/run.ts';
import { InputError, quote } from '../../core/input/errors.ts';
import { flatParams } from '../../core/parameters/list.ts';
import { settingText } from '../../core/parameters/text.ts';
import { tQuantile } from '../../core/stats/estimate/distributions.ts';
import { estimateChange, estimateProportion } from '../../core/stats/estimate/intervals.ts';
import { excludesZero } from '../../core/text/estimates.ts';
import { pointLabel } from '../../core/text/point-label.ts';
import { describeEnvironment } from '../../host/installation.ts';
import type { Change, DifferenceDocument } from './document.ts';

interface Match {
  label: string;
  first: PointResult;
  second: PointResult;
}

/** Why two runs cannot be set side by side, or undefined if they can. */
export function obstacleToComparing(first: RunDocument, second: RunDocument): string | undefined {
  if (first.model !== second.model)
    return `they ran different models, ${quote(first.model)} and ${quote(second.model)}`;
  return matchPoints(first, second).length === 0 ? 'they share no point of a sweep' : undefined;
}

export function differenceOf(first: RunDocument, second: RunDocument): DifferenceDocument {
  const obstacle = obstacleToComparing(first, second);
  if (obstacle) throw new InputError(`cannot compare the runs: ${obstacle}`);
  const matches = matchPoints(first, second);
  const independent = first.seed !== second.seed;
  return {
    format: 1,
    kind: 'difference',
    model: first.model,
    confidence: first.confidence,
    independent,
    settings: differingSettings(matches[0]!),
    unmatchedPoints: first.results.length + second.results.length - 2 * matches.length,
    changes: matches.flatMap((match) => changesAt(match, [first.confidence, second.confidence], independent)),
    first,
    second,
    environment: describeEnvironment(),
  };
}

function matchPoints(first: RunDocument, second: RunDocument): Match[] {
  if (first.results.length === 1 && second.results.length === 1) {
    return [{ label: '', first: first.results[0]!, second: second.results[0]! }];
  }
  // Both are labelled by the same names, so neither the order of the sweeps nor a value fixed by `--set` matters.
  const swept = [...new Set([...first.swept, ...second.swept])];
  const byLabel = (run: RunDocument) =>
    new Map(run.results.map((result, point) => [pointLabel({ ...run, swept }, point), result]));
  const others = byLabel(second);
  return [...byLabel(first)].flatMap(([label, result]) =>
    others.has(label) ? [{ label, first: result, second: others.get(label)! }] : [],
  );
}

function differingSettings(match: Match): DifferenceDocument['settings'] {
  const [first, second] = [new Map(flatParams(match.first.params)), new Map(flatParams(match.second.params))];
  return [...new Set([...first.keys(), ...second.keys()])]
    .map((name) => ({ name, first: settingText(first.get(name)), second: settingText(second.get(name)) }))
    .filter((setting) => setting.first !== setting.second);
}

function changesAt(match: Match, [confidence, otherConfidence]: [number, number], independent: boolean): Change[] {
  const [before, after] = [metricsOf(match.first, match.second), metricsOf(match.second, match.first)];
  return [...before].flatMap(([name, metric]) => {
    const other = after.get(name);
    // A metric that was never observed has no type to disagree about.
    if (!other || (other.type !== metric.type && other.n > 0 && metric.n > 0)) return [];
    const [first, second] = [
      estimateAt(metric, confidence, confidence),
      estimateAt(other, otherConfidence, confidence),
    ];
    // Summaries do not tell how runs that drew the same random numbers are correlated, so their errors add in full.
    const change = estimateChange(second, first, independent ? 0 : -1);
    const doubt = first.doubt ?? second.doubt;
    const difference = { ...change, ...(doubt && { doubt }) };
    const { type } = metric.n > 0 ? metric : other;
    return [
      {
        point: match.label,
        metric: name,
        type,
        first,
        second,
        difference,
        differs: !doubt && excludesZero(difference),
      },
    ];
  });
}

/** A point's metrics, with a count of zero for each label that only the other point saw. */
function metricsOf(point: PointResult, other: PointResult): Map<string, Metric> {
  const metrics = new Map(Object.entries(point.metrics));
  for (const [outcome, counts] of Object.entries(point.counts)) {
    const n = Object.values(counts).reduce((sum, count) => sum + count, 0);
    const isExact = Object.values(point.metrics)[0]?.isExact;
    const unseen: Metric = { type: 'proportion', n, sum: 0, mean: 0, low: 0, high: 0, min: 0, max: 0, isExact };
    for (const label of Object.keys(other.counts[outcome] ?? {})) {
      if (!metrics.has(`${outcome}.${label}`)) metrics.set(`${outcome}.${label}`, unseen);
    }
  }
  return metrics;
}

/** The two runs need not have asked for the same confidence. */
function estimateAt(metric: Metric, stored: number, confidence: number): Change['first'] {
  const { type, n, sum, mean, low, high, standardDeviation, bounds, doubt } = metric;
  if (metric.isExact) return { n, mean, low, high };
  if (type === 'proportion') return estimateProportion(sum, n, confidence);
  if (mean === null || low === null || high === null) return { n, mean, low: null, high: null };
  const quantile = (level: number): number => tQuantile((1 + level) / 2, Math.max(n - 1, 1));
  // Only Student's interval can be worked out afresh. The others are stretched as it would be.
  const halfWidth =
    standardDeviation !== undefined && !bounds && (quantile(confidence) * standardDeviation) / Math.sqrt(n);
  const stretch = quantile(confidence) / quantile(stored);
  const [below, above] =
    halfWidth === false ? [(mean - low) * stretch, (high - mean) * stretch] : [halfWidth, halfWidth];
  return { n, mean, low: mean - below, high: mean + above, ...(doubt && { doubt }) };
}
