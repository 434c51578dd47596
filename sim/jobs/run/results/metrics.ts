import { quote, RunError } from '../../../core/input/errors.ts';
import { OptionError } from '../../../core/input/option-error.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import type { Params } from '../../../core/parameters/resolve.ts';
import type { RatioSample } from '../../../core/stats/estimate/ratio.ts';
import { type Bounds, type Sample, UNBOUNDED } from '../../../core/stats/estimate/sample.ts';
import { rareEffectsOf } from '../../../core/stats/summary/rare-chances.ts';
import type { LabelSummary, PointSummary } from '../../../core/stats/summary/summary.ts';
import { parseStatistic, type Statistic } from '../plan/statistic.ts';

/** Where a metric comes from. It has no `sample` while every trial gave null. */
export type MetricSource = { outcome: string } & (
  | { kind: 'outcome'; sample: Sample | undefined }
  | { kind: 'label'; label: string; summary: LabelSummary; declared: boolean }
  | { kind: 'statistic'; statistic: Statistic; sample: Sample | undefined }
  | { kind: 'ratio'; outcomes: readonly [string, string]; sample: RatioSample | undefined }
);

export type MetricSources = Map<string, MetricSource>;

/** The trials of a run so far. */
export interface Evidence {
  model: AnyModel;
  points: Params[];
  summaries: PointSummary[];
  trials: number;
  confidence: number;
}

const YES_OR_NO: Bounds = [0, 1];

/**
 * Every metric of a point, by name. The labels of a string outcome are the model's own list, then those seen, the
 * commonest first, then any that `wanted` names as `outcome.label`. A statistic is a metric only if `wanted` names it.
 */
export function listMetrics(evidence: Evidence, point: number, wanted: readonly string[]): MetricSources {
  const { outcomes, ratios = [] } = evidence.summaries[point]!;
  const declared = new Map(Object.entries(evidence.model.categories?.(evidence.points[point]) ?? {}));
  const sampleOf = samplesOf(evidence, point);
  const sources: MetricSources = new Map();
  const put = (name: string, source: MetricSource): void => {
    if (sources.has(name) && source.kind === 'ratio')
      throw new OptionError(`ratios.${name}`, `the ratio ${quote(name)} has the name of an outcome; give it another`);
    if (sources.has(name))
      throw new RunError(`outcome ${quote(source.outcome)} clashes with another: both give ${name}`);
    sources.set(name, source);
  };
  for (const [outcome, found] of outcomes) {
    const summary = found ?? (declared.has(outcome) ? { type: 'string' as const, n: 0, labels: new Map() } : null);
    // A group of outcomes that is sometimes null is no outcome itself.
    if (!summary && [...outcomes.keys()].some((name) => name.startsWith(`${outcome}.`))) continue;
    const prefix = `${outcome}.`;
    const asked = wanted.filter((name) => name.startsWith(prefix) && !outcomes.has(name));
    if (!summary || !('labels' in summary)) {
      const sample = sampleOf(outcome);
      put(outcome, { kind: 'outcome', outcome, sample });
      for (const name of summary?.type === 'boolean' ? [] : new Set(asked)) {
        const parsed = parseStatistic(name);
        if (parsed?.outcome === outcome) put(name, { kind: 'statistic', ...parsed, sample });
      }
    } else if (summary.type === 'string') {
      const unlisted = declared.has(outcome) ? [] : asked.map((name) => name.slice(prefix.length));
      for (const label of new Set([...(declared.get(outcome) ?? []), ...commonestFirst(summary), ...unlisted]))
        put(prefix + label, { kind: 'label', outcome, label, summary, declared: declared.has(outcome) });
    }
  }
  for (const [name, ratio] of ratios) {
    const [top, bottom] = ratio.outcomes.map(sampleOf);
    put(name, {
      kind: 'ratio',
      outcome: name,
      outcomes: ratio.outcomes,
      sample: top && bottom && { ...ratio, top, bottom },
    });
  }
  return sources;
}

function samplesOf(
  { model, points, summaries, trials }: Evidence,
  point: number,
): (name: string) => Sample | undefined {
  const { outcomes, rareChances } = summaries[point]!;
  const declared = new Map(Object.entries(model.bounds?.(points[point]) ?? {}));
  const effects = rareEffectsOf(rareChances, trials);
  return (name) => {
    const summary = outcomes.get(name);
    if (!summary || 'labels' in summary) return undefined;
    const bounds = summary.type === 'boolean' ? YES_OR_NO : ((declared.get(name) as Bounds | undefined) ?? UNBOUNDED);
    return { summary, trials, bounds, rareEffects: effects.get(name) ?? [] };
  };
}

export function commonestFirst({ labels }: LabelSummary): string[] {
  return [...labels.keys()].sort((a, b) => labels.get(b)!.count - labels.get(a)!.count || (a < b ? -1 : 1));
}

export function findMetric(sources: MetricSources, name: string): MetricSource {
  const source = sources.get(name);
  if (source) return source;
  const labelled = [...sources.keys()].filter((known) => known.startsWith(`${name}.`));
  throw unknownName('metric', name, labelled.length > 0 ? labelled : [...sources.keys()]);
}

export function isProportion(source: MetricSource): boolean {
  return source.kind === 'label' || (source.kind === 'outcome' && source.sample?.summary.type === 'boolean');
}
