// A ledger as a point of a run's document. Wherever a run has a count of trials, this has a probability.
import type { Difference, Metric, PointResult } from '../../core/documents/run.ts';
import { quote, RunError } from '../../core/input/errors.ts';
import { PLAYING, SAMPLED_STEPS } from '../../core/model/timeline.ts';
import type { Plan } from '../run/plan/plan.ts';
import { parseStatistic } from '../run/plan/statistic.ts';
import { amountOf, type Ledger, type Weighted } from './ledger.ts';
import { Distribution, exactly, labelMetrics, NEVER_OBSERVED, tidy, unlessRounding } from './metrics.ts';

/** `wanted` names the statistics to add. */
export function describeLedger(plan: Plan, point: number, ledger: Ledger, wanted: string[]): PointResult {
  const { model } = plan;
  const params = plan.points[point]!;
  const declared = new Map(Object.entries(model.categories?.(params) ?? {}));
  const metrics = new Map<string, Metric>();
  const [counts, tallies] = [new Map(), new Map()];
  const put = (name: string, metric: Metric): void => {
    if (metrics.has(name)) throw new RunError(`two metrics are both named ${quote(name)}`);
    metrics.set(name, metric);
  };
  for (const [name, outcome] of ledger.outcomes) {
    if (!outcome) {
      if (![...ledger.outcomes.keys()].some((other) => other.startsWith(`${name}.`))) put(name, NEVER_OBSERVED);
    } else if (outcome.type === 'list') {
      tallies.set(name, Object.fromEntries(likeliestFirst(outcome)));
    } else if (outcome.type === 'string') {
      const labels = labelMetrics(
        outcome,
        new Set([...(declared.get(name) ?? []), ...new Map(likeliestFirst(outcome)).keys()]),
      );
      for (const [label, metric] of labels) put(`${name}.${label}`, metric);
      counts.set(name, Object.fromEntries(labels.map(([label, { sum }]) => [label, sum])));
    } else {
      for (const entry of numberMetrics(name, outcome, wanted)) put(...entry);
    }
  }
  for (const [name, ratio] of Object.entries(plan.ratios)) {
    const [top, bottom] = ratio.map((outcome) => metrics.get(outcome)?.sum ?? 0);
    put(name, { ...NEVER_OBSERVED, n: ledger.paths, ...exactly(bottom ? top! / bottom : null), ratio: [...ratio] });
  }
  return {
    params,
    trials: ledger.paths,
    counts: Object.fromEntries(counts),
    metrics: Object.fromEntries(metrics),
    violations: [...ledger.violations].map(([invariant, { count, firstPath, mass, ...first }]) => {
      return { invariant, count, firstTrial: firstPath, probability: tidy(amountOf(mass)), ...first };
    }),
    ...(tallies.size > 0 && { tallies: Object.fromEntries(tallies) }),
    ...(ledger.curves.size > 0 && { series: seriesOf(ledger) }),
  };
}

function likeliestFirst({ values }: Weighted): [string, number][] {
  return [...values]
    .map(([label, mass]): [string, number] => [String(label), tidy(amountOf(mass))])
    .sort((a, b) => b[1] - a[1]);
}

function numberMetrics(name: string, outcome: Weighted, wanted: string[]): [string, Metric][] {
  const distribution = new Distribution(outcome);
  const statistics = [...new Set(outcome.type === 'number' ? wanted : [])].flatMap((asked): [string, Metric][] => {
    const parsed = parseStatistic(asked);
    if (parsed?.outcome !== name) return [];
    const statistic = asked.slice(name.length + 1);
    return [
      [asked, { ...NEVER_OBSERVED, n: outcome.paths, ...exactly(distribution.statistic(parsed.statistic)), statistic }],
    ];
  });
  return [[name, distribution.metric()], ...statistics];
}

function seriesOf({ curves, paths: allPaths }: Ledger): PointResult['series'] {
  const series = [...curves].map(([name, steps]) => {
    const items = steps.flatMap(({ paths, mass, total }, slot) => {
      const [n, reached] = name === PLAYING ? [allPaths, 1] : [paths, amountOf(mass)];
      return n > 0 ? { step: SAMPLED_STEPS[slot]!, n, ...exactly(amountOf(total) / reached) } : [];
    });
    return [name, items];
  });
  return Object.fromEntries(series);
}

/** A label that is possible at one point has probability 0 at the others. Then each point is set against the first. */
export function relatePoints(results: PointResult[]): void {
  const labels = results.flatMap(({ counts }) =>
    Object.entries(counts).flatMap(([outcome, of]) => Object.keys(of).map((label) => JSON.stringify([outcome, label]))),
  );
  for (const [outcome, label] of [...new Set(labels)].map((key): [string, string] => JSON.parse(key))) {
    for (const { counts, metrics, trials } of results) {
      if (!Object.hasOwn(counts, outcome) || Object.hasOwn(counts[outcome]!, label)) continue;
      counts[outcome] = { ...counts[outcome], [label]: 0 };
      metrics[`${outcome}.${label}`] = { type: 'proportion', n: trials, ...exactly(0), min: 0, max: 0, sum: 0 };
    }
  }
  const first = new Map(Object.entries(results[0]!.metrics));
  for (const result of results.slice(1)) {
    const shared = Object.entries(result.metrics).filter(([name]) => first.has(name));
    result.differences = Object.fromEntries(
      shared.map(([name, metric]) => [name, differenceOf(metric, first.get(name)!)]),
    );
  }
}

function differenceOf({ mean: after, n }: Metric, { mean: before }: Metric): Difference {
  const change = after === null || before === null ? null : unlessRounding(after - before, Math.abs(before));
  return { paired: false, n, ...exactly(change), significant: !!change };
}
