// The figures for a run of one point.

import type { Metric, RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatEstimate, intervalTitle } from '../../../../sim/core/text/estimates.ts';
import {
  formatCompact,
  formatCount,
  formatFixed,
  formatNumber,
  formatShare,
} from '../../../../sim/core/text/numbers.ts';
import type { Row } from '../../../charts/chart.ts';
import {
  COLORS,
  estimateRow,
  type Figure,
  type FigureGroup,
  numberTick,
  percentTick,
  tickFor,
} from '../../../charts/figure.ts';
import {
  errorPhrase,
  isCharted,
  isPartial,
  isShare,
  type Labelled,
  labelsOf,
  metricNames,
  ONLY_SOME,
  ofSome,
  plainMetrics,
  titleOf,
  varies,
  whatIs,
} from '../metrics.ts';

const USUAL_ERRORS = 1.96;
const MOST_FIGURES = 12;
const MOST_BARS = 15;

/** Estimates set against the exact values that a model knows. */
function exactFigures(document: RunDocument, outcome: string, labels: Labelled[], caption: string): Figure[] {
  const rows = labels.map(({ label, metric }): Row => {
    return {
      ...estimateRow(label, metric, true),
      text: formatShare(metric.mean!, 3),
      references: [metric.exact!],
    };
  });
  const commonest = labels.reduce((most, other) => (other.metric.sum > most.metric.sum ? other : most));
  return [
    {
      title: `${titleOf(document, outcome)}: simulated against exact`,
      caption: `${caption}, on a log scale`,
      legend: [
        { label: 'simulated', color: COLORS.main, shape: 'dot' },
        { label: 'exact', color: COLORS.accent, shape: 'tick' },
      ],
      wide: true,
      chart: { shape: 'dot', rows, log: true, format: percentTick },
    },
    {
      title: 'Residuals',
      caption: 'Simulated minus exact, in standard errors. About 19 in 20 belong in the shaded band.',
      chart: {
        shape: 'dot',
        rows: labels.map(residualRow),
        format: numberTick,
        origin: 0,
        band: [-USUAL_ERRORS, USUAL_ERRORS],
        reach: [-3, 3],
      },
    },
    ...convergenceFigure(document, commonest.name, commonest.label),
  ];
}

function residualRow({ label, metric: { n, mean, exact = 0 } }: Labelled): Row {
  const errors = (mean! - exact) / Math.sqrt((exact * (1 - exact)) / n);
  if (!Number.isFinite(errors)) return { label, value: null, text: mean === exact ? 'exact' : 'impossible' };
  return {
    label,
    value: errors,
    low: Math.min(errors, 0),
    high: Math.max(errors, 0),
    text: `${errors >= 0.05 ? '+' : ''}${formatFixed(errors, 1)}`,
  };
}

function convergenceFigure({ convergence, results, confidence }: RunDocument, name: string, label: string): Figure[] {
  const { trials, metrics } = results[0]!;
  const metric = metrics[name]!;
  const earlier = convergence.filter((step) => step.trials < trials && Object.hasOwn(step.metrics, name));
  if (earlier.length < 2) return [];
  const points = [...earlier.map((step) => ({ ...step.metrics[name]!, x: step.trials })), { ...metric, x: trials }];
  return [
    {
      title: `Convergence of ${label}`,
      caption: `The estimate and its ${intervalTitle(confidence)} as trials add up${metric.doubt ? '; the interval is in doubt' : ''}`,
      legend: metric.exact === undefined ? [] : [{ label: 'exact', color: COLORS.accent, shape: 'line' }],
      chart: {
        shape: 'line',
        series: [points],
        x: { format: formatCompact, label: 'trials', log: true },
        y: { format: tickFor(metric) },
        reference: metric.exact,
      },
    },
  ];
}

export function pointFigures(document: RunDocument): FigureGroup {
  const { counts, metrics } = document.results[0]!;
  const plain = plainMetrics(document.results[0]!).filter(([name, { n }]) => n > 0 && isCharted(document, name));
  const shares = plain.filter(([name, metric]) => isShare(document, name, metric));
  const all = [
    ...sharesFigure(document, shares),
    ...Object.keys(counts).flatMap((outcome) => (isCharted(document, outcome) ? labelFigures(document, outcome) : [])),
    ...plain.flatMap((entry) => (shares.includes(entry) ? [] : distributionFigure(document, ...entry))),
  ];
  const lead = metricNames(document).find((name) => varies(document, name));
  const converging =
    lead === undefined || metrics[lead]!.exact !== undefined
      ? []
      : convergenceFigure(document, lead, titleOf(document, lead));
  return {
    figures: [...all.slice(0, MOST_FIGURES), ...converging],
    note:
      all.length > MOST_FIGURES
        ? `${formatCount(all.length - MOST_FIGURES, 'more chart is', 'more charts are')} left out.`
        : undefined,
  };
}

function sharesFigure(document: RunDocument, shares: [string, Metric][]): Figure[] {
  if (shares.length === 0) return [];
  const point = document.results[0]!;
  const part = shares.length > MOST_BARS ? `; the first ${MOST_BARS} of ${formatCount(shares.length, 'outcome')}` : '';
  const rows = shares.slice(0, MOST_BARS).map(([name, metric]) => {
    const row = estimateRow(titleOf(document, name), metric, true);
    return { ...row, text: row.text + ofSome(metric, point) };
  });
  const which = shares.some(([, metric]) => isPartial(metric, point)) ? ` ${ONLY_SOME}` : '';
  const areEvents = shares.every(([, { type }]) => type === 'proportion');
  return [
    {
      title: areEvents ? 'How often' : 'Outcomes',
      wide: true,
      caption: `${areEvents ? 'Share of trials' : 'Mean over the trials'}${which}${errorPhrase(document, 'with')}${part}`,
      chart: { shape: 'bar', rows, format: percentTick, reach: [1] },
    },
  ];
}

function labelFigures(document: RunDocument, outcome: string): Figure[] {
  const { all, shown } = labelsOf(document, outcome, MOST_BARS);
  if (!all[0]?.metric.n) return [];
  const part = shown.length < all.length ? `; the ${MOST_BARS} commonest of ${formatCount(all.length, 'value')}` : '';
  const caption = `${whatIs(document, all[0].name, all[0].metric)}${errorPhrase(document, 'with')}${part}`;
  if (shown.every(({ metric }) => metric.exact !== undefined)) return exactFigures(document, outcome, shown, caption);
  const rows = shown.map(({ label, metric }) => estimateRow(label, metric, true));
  return [{ title: titleOf(document, outcome), caption, chart: { shape: 'bar', rows, format: percentTick } }];
}

function distributionFigure(document: RunDocument, name: string, metric: Metric): Figure[] {
  const { histogram, min, max, mean, p50, sum } = metric;
  if (!histogram || histogram.counts.length < 2) return [];
  // A whole number belongs in the middle of its bar, not at the left edge.
  const whole = [min, max, sum, histogram.from, histogram.width].every(Number.isInteger);
  const bins = whole ? { ...histogram, from: histogram.from - 0.5 } : histogram;
  const { value, interval } = formatEstimate(metric);
  const base = isPartial(metric, document.results[0]!) ? `trials ${ONLY_SOME}` : 'trials';
  return [
    {
      title: titleOf(document, name),
      caption: `Share of ${base} by value${p50 === undefined ? '' : `; median ${formatNumber(p50, 3)}`}`,
      legend: [{ label: `mean ${value} (${interval})`, color: COLORS.accent, shape: 'tick' }],
      chart: { shape: 'histogram', bins, marked: mean, format: numberTick, whole },
    },
  ];
}
