// Targets and expectations name metrics, which are known only from trials. A check on a misspelt name must not pass.

import { distance } from 'fastest-levenshtein';
import { InputError, quote } from '../../../core/input/errors.ts';
import { OptionError } from '../../../core/input/option-error.ts';
import { nearestName, unknownName } from '../../../core/input/unknown-name.ts';
import type { Plan } from '../plan/plan.ts';
import { findMetric, isProportion, type MetricSource, type MetricSources } from '../results/metrics.ts';
import { fittedOutcome } from './expectations.ts';

export interface WantedMetric {
  metric: string;
  /** The option that names it. */
  option: string;
  /** The bound or the half-width. */
  amount?: number;
}

const LEAST_LETTERS_FOR_A_SLIP = 4;

/** Whether some point has the metric. With `patient`, one that resembles no other may yet turn up in a later trial. */
export function checkWanted(
  { metric, option, amount = 0 }: WantedMetric,
  sources: MetricSources[],
  patient: boolean,
): boolean {
  const point = sources.find((metrics) => metrics.has(metric));
  if (!point) checkStatistic(metric, sources[0]!);
  if (!point && patient && !nearestName(metric, [...sources[0]!.keys()]) && !hasLabels(sources[0]!, metric))
    return false;
  const source = findMetric(point ?? sources[0]!, metric);
  if (option.startsWith('ratios') && source.kind !== 'outcome') {
    throw new InputError(`a ratio takes outcomes that are numbers or booleans, and ${quote(metric)} is none`);
  }
  if (isProportion(source) && (amount > 1 || (amount === 1 && option.startsWith('targetError')))) {
    throw new InputError(`${metric} is a share from 0 to 1, so ${amount} says nothing. Did you mean ${amount}%?`);
  }
  const intended = sources.every((metrics) => isUnseen(metrics.get(metric))) && likeLabel(source);
  if (intended) {
    const advice = 'If both are real, list them in the categories of the model';
    throw new InputError(`${quote(metric)} has not come up, but ${quote(intended)} has. ${advice}`);
  }
  return true;
}

/** The doubt over a counted value that no point has seen or declares: it cannot be told from a misspelt one. */
export function doubtOfUnseen(metric: string, sources: MetricSources[]): string | undefined {
  const found = sources.flatMap((point) => point.get(metric) ?? []);
  const labels = found.filter((source) => source.kind === 'label');
  if (labels.length === 0 || labels.some((source) => source.declared || !isUnseen(source))) return undefined;
  const { label, outcome } = labels[0]!;
  const nearest = nearestName(label, [...new Set(labels.flatMap(({ summary }) => [...summary.labels.keys()]))]);
  const guess = nearest === undefined ? '' : ` Did you mean ${quote(nearest)}?`;
  return `The value ${quote(label)} never came up.${guess} If ${outcome} can take it, list it in the model's categories.`;
}

/** Says what is wrong with `won.p95` or `turns.p100`, whose outcome is known. */
function checkStatistic(metric: string, sources: MetricSources): void {
  const [, outcome = ''] = /^(.+?)\.(?:sd|p[\d.]+|median|std|stdev|stddev|variance)$/.exec(metric) ?? [];
  const source = sources.get(outcome);
  if (!source) return;
  throw new InputError(
    source.kind === 'outcome' && !isProportion(source)
      ? `unknown metric ${quote(metric)}. There are ${outcome}.sd, and percentiles above 0 and below 100, as in ${outcome}.p50`
      : `${outcome} is not a number of each trial, so it has no percentiles or sd`,
  );
}

function hasLabels(sources: MetricSources, outcome: string): boolean {
  return [...sources.values()].some((source) => source.outcome === outcome);
}

function isUnseen(source: MetricSource | undefined): boolean {
  return source?.kind !== 'label' || !source.summary.labels.has(source.label);
}

/** A label that came up and is one slip of the fingers from this undeclared one. Labels that differ in a digit are not. */
function likeLabel(source: MetricSource): string | undefined {
  if (source.kind !== 'label' || source.declared) return undefined;
  const typed = source.label.toLowerCase();
  const digitsOf = (text: string): string => text.replace(/\D/g, '');
  const sorted = (text: string): string => [...text].sort().join('');
  const found = [...source.summary.labels.keys()].find((label) => {
    const seen = label.toLowerCase();
    if (seen === typed) return true;
    if (typed.length < LEAST_LETTERS_FOR_A_SLIP || digitsOf(seen) !== digitsOf(typed)) return false;
    const edits = distance(seen, typed);
    return edits === 1 || (edits === 2 && sorted(seen) === sorted(typed));
  });
  return found && `${source.outcome}.${found}`;
}

/** The metrics that a plan names. A fit is none, and its name is known before any trial. */
export function listWanted({ model, points, targets, expectations, best, metrics, ratios }: Plan): WantedMetric[] {
  const fitted = (): string[] => [...new Set(points.flatMap((params) => Object.keys(model.exact!(params))))];
  const expected = expectations.flatMap(({ metric, bound }, index) => {
    const [outcome, option] = [fittedOutcome(metric), `expect.${index}`];
    if (outcome === undefined || !model.exact) return { metric, amount: bound, option };
    if (fitted().includes(outcome)) return [];
    throw new OptionError(option, unknownName('outcome with exact odds', outcome, fitted()).message);
  });
  return [
    ...Object.entries(ratios).flatMap(([name, pair]) => pair.map((metric) => ({ metric, option: `ratios.${name}` }))),
    ...targets.flatMap(({ metric, halfWidth, relative, errorOf }) => {
      if (errorOf) return [];
      return { metric, amount: halfWidth, option: `${relative ? 'targetRelativeError' : 'targetError'}.${metric}` };
    }),
    ...expected,
    ...(best ? [{ metric: best.metric, option: 'best' }] : []),
    ...metrics.map((metric, index) => ({ metric, option: `metrics.${index}` })),
  ];
}
