import type { PointResult, RunDocument } from '../../../sim/core/documents/run.ts';
import { flatParams } from '../../../sim/core/parameters/list.ts';
import { settingText } from '../../../sim/core/parameters/text.ts';
import { type Table, usedColumns } from '../../kind.ts';

const PLACE = ['model', 'seed', 'point'];
const SUBJECT = ['trials', 'metric', 'outcome', 'label'];
const STATISTICS = 'type n mean low high sum standardDeviation min p50 p95 p99 max exact'.split(' ');
const DIFFERENCE = ['difference', 'differenceLow', 'differenceHigh'];
/** Each is a column only if some row has it. */
const OCCASIONAL = 'step doubt significant rank tied chiSquare degreesOfFreedom pValue offered taken verdict'.split(
  ' ',
);

/** A row for each point and metric, then one for each item of a list outcome, violated invariant, fit and step of a curve. */
export function runTable({ model, seed, results, confidence, best }: RunDocument): Table {
  const ranks = new Map(best?.ranking.map((point, place) => [point, place + 1]));
  const ties = new Set(best?.tied);
  const records = results.map((result, point) =>
    recordsOf(result).map((record) =>
      best && record.metric === best.metric ? { ...record, rank: ranks.get(point), tied: ties.has(point) } : record,
    ),
  );
  const params = results.map((result) => new Map(flatParams(result.params)));
  const names = [...new Set(params.flatMap((values) => [...values.keys()]))];
  const own = [...SUBJECT, ...STATISTICS, ...DIFFERENCE, 'confidence', ...usedColumns(records.flat(), OCCASIONAL)];
  const rows = results.flatMap((result, point) => {
    const place = [model, seed, point, ...names.map((name) => paramCell(params[point]!.get(name)))];
    return records[point]!.map((record) => {
      const whole: Record<string, unknown> = { ...record, trials: result.trials, confidence };
      return [...place, ...own.map((column) => whole[column])];
    });
  });
  const taken = new Set([...PLACE, ...own, 'document', 'kind']);
  return { columns: [...PLACE, ...names.map((name) => (taken.has(name) ? `params.${name}` : name)), ...own], rows };
}

const paramCell = (value: unknown) => (typeof value === 'object' && value !== null ? settingText(value) : value);

function recordsOf(result: PointResult): Record<string, unknown>[] {
  const { metrics, counts, differences, tallies = {}, series = {}, fit = {}, violations } = result;
  const labelled = new Map<string, object>(
    Object.entries(counts).flatMap(([outcome, of]) =>
      Object.keys(of).map((label) => [`${outcome}.${label}`, { outcome, label }] as const),
    ),
  );
  const measured = Object.entries(metrics).map(([name, metric]) => {
    const change = differences?.[name];
    const difference = { difference: change?.mean, differenceLow: change?.low, differenceHigh: change?.high };
    const verdicts = { doubt: metric.doubt ?? change?.doubt, significant: change?.significant };
    const sum = metric.ratio || metric.statistic ? undefined : metric.sum;
    return { metric: name, outcome: name, ...labelled.get(name), ...metric, sum, ...difference, ...verdicts };
  });
  const tallied = Object.entries(tallies).flatMap(([outcome, items]) =>
    Object.entries(items).map(([label, sum]) => ({ outcome, label, type: 'tally', sum })),
  );
  const violated = violations.map(({ invariant, count }) => ({ label: invariant, type: 'violation', sum: count }));
  const sampled = Object.entries(series).flatMap(([outcome, items]) =>
    items.map((item) => ({ outcome, type: 'series', ...item })),
  );
  const fitted = Object.entries(fit).map(([outcome, test]) => ({
    metric: `fit.${outcome}`,
    outcome,
    type: 'fit',
    ...test,
  }));
  const moves = (result.moves ?? []).map(({ move, effect, ...it }) => ({
    label: move,
    type: 'move',
    ...effect,
    ...it,
  }));
  return [...measured, ...moves, ...tallied, ...violated, ...fitted, ...sampled];
}
