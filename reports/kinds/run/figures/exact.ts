// Estimates set against the exact values that a model knows.
import type { Metric, RunDocument } from '../../../../sim/core/documents/run.ts';
import { intervalTitle } from '../../../../sim/core/text/estimates.ts';
import { formatCompact, formatFixed, formatNumber } from '../../../../sim/core/text/numbers.ts';
import { COLORS, type Figure, numberTick, percentTick } from '../../../charts/figure.ts';
import { lineChart } from '../../../charts/line-chart.ts';
import { metricRow, tickFor } from '../../../charts/metric-rows.ts';
import { type Row, rowsChart } from '../../../charts/rows-chart.ts';
import { titleOf } from '../words.ts';

interface Labelled {
  label: string;
  name: string;
  metric: Metric;
}

const USUAL_ERRORS = 1.96;

export function exactFigures(document: RunDocument, outcome: string, labels: Labelled[], caption: string): Figure[] {
  const rows = labels.map(({ label, metric }): Row => {
    return {
      ...metricRow(label, metric),
      text: `${formatNumber(100 * metric.mean!, 3)}%`,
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
      plot: rowsChart(rows, { shape: 'dot', log: true, format: percentTick }),
    },
    {
      title: 'Residuals',
      caption: 'Simulated minus exact, in standard errors. About 19 in 20 belong in the shaded band.',
      plot: rowsChart(labels.map(residualRow), {
        shape: 'dot',
        format: numberTick,
        origin: 0,
        band: [-USUAL_ERRORS, USUAL_ERRORS],
        reach: [-3, 3],
      }),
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

export function convergenceFigure(
  { convergence, results, confidence }: RunDocument,
  name: string,
  label: string,
): Figure[] {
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
      plot: lineChart([points], {
        x: { format: formatCompact, label: 'trials', log: true },
        y: { format: tickFor(metric) },
        reference: metric.exact,
      }),
    },
  ];
}
