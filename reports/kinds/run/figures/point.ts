// The figures for a run of one point.
import type { Metric, RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatEstimate } from '../../../../sim/core/text/estimates.ts';
import { formatCount, formatNumber } from '../../../../sim/core/text/numbers.ts';
import { COLORS, type Figure, type FigureGroup, numberTick, percentTick } from '../../../charts/figure.ts';
import { histogramChart } from '../../../charts/histogram-chart.ts';
import { metricRow } from '../../../charts/metric-rows.ts';
import { rowsChart } from '../../../charts/rows-chart.ts';
import { metricNames, varies } from '../metrics.ts';
import { errorPhrase, isCharted, isShare, titleOf, valueLabel } from '../words.ts';
import { convergenceFigure, exactFigures } from './exact.ts';

const MOST_FIGURES = 12;
const MOST_BARS = 15;

export function pointFigures(document: RunDocument): FigureGroup {
  const { counts, metrics } = document.results[0]!;
  const labelled = new Set(
    Object.entries(counts).flatMap(([name, of]) => Object.keys(of).map((label) => `${name}.${label}`)),
  );
  const plain = Object.entries(metrics).filter(
    ([name, { n }]) => n > 0 && !labelled.has(name) && isCharted(document, name),
  );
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
  const rows = shares.slice(0, MOST_BARS).map(([name, metric]) => metricRow(titleOf(document, name), metric, true));
  const areEvents = shares.every(([, { type }]) => type === 'proportion');
  return [
    {
      title: areEvents ? 'How often' : 'Outcomes',
      wide: true,
      caption: `${areEvents ? 'Share of trials' : 'Mean over the trials'}${errorPhrase(document, 'with')}`,
      plot: rowsChart(rows, { shape: 'bar', format: percentTick, reach: [1] }),
    },
  ];
}

function labelFigures(document: RunDocument, outcome: string): Figure[] {
  const { counts, metrics } = document.results[0]!;
  const all = Object.keys(counts[outcome]!)
    .map((label) => ({
      label: valueLabel(document, outcome, label),
      name: `${outcome}.${label}`,
      metric: metrics[`${outcome}.${label}`]!,
    }))
    .filter(({ metric }) => metric.n > 0 && (metric.sum > 0 || metric.exact !== 0));
  if (all.length === 0) return [];
  const shown = all.length > MOST_BARS ? all.toSorted((a, b) => b.metric.sum - a.metric.sum).slice(0, MOST_BARS) : all;
  const part = shown.length < all.length ? `; the ${MOST_BARS} commonest of ${formatCount(all.length, 'value')}` : '';
  const caption = `Share of trials${errorPhrase(document, 'with')}${part}`;
  if (shown.every(({ metric }) => metric.exact !== undefined)) return exactFigures(document, outcome, shown, caption);
  const rows = shown.map(({ label, metric }) => metricRow(label, metric));
  return [{ title: titleOf(document, outcome), caption, plot: rowsChart(rows, { shape: 'bar', format: percentTick }) }];
}

function distributionFigure(document: RunDocument, name: string, metric: Metric): Figure[] {
  const { histogram, min, max, mean, p50, sum } = metric;
  if (!histogram || histogram.counts.length < 2) return [];
  // A whole number belongs in the middle of its bar, not at the left edge.
  const whole = [min, max, sum, histogram.from, histogram.width].every(Number.isInteger);
  const bins = whole ? { ...histogram, from: histogram.from - 0.5 } : histogram;
  const { value, interval } = formatEstimate(metric);
  return [
    {
      title: titleOf(document, name),
      caption: `Share of trials by value${p50 === undefined ? '' : `; median ${formatNumber(p50, 3)}`}`,
      legend: [{ label: `mean ${value} (${interval})`, color: COLORS.accent, shape: 'tick' }],
      plot: histogramChart(bins, mean, { format: numberTick, whole }),
    },
  ];
}
