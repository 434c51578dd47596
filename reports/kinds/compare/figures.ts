import type { Comparison, Verdict } from '../../../bench/gate/documents.ts';
import { formatCompact, formatNumber, formatPercent } from '../../../sim/core/text/numbers.ts';
import { COLORS, type Figure, type FigureGroup, type Format } from '../../charts/figure.ts';
import { type Row, rowsChart } from '../../charts/rows-chart.ts';
import { leftOut, MOST_CASES } from '../bench/figures.ts';
import { formatChange } from '../bench/outline.ts';

const MOST_SAMPLES = 30;
// The most urgent first, which is the order of the plot.
const VERDICT_COLORS: Record<Verdict, string> = {
  regressed: COLORS.bad,
  inconclusive: COLORS.warning,
  improved: COLORS.good,
  same: COLORS.main,
};

const changeTick: Format = (ratio) =>
  ratio >= 2 ? `${formatCompact(ratio)}×` : `${ratio > 1 ? '+' : ''}${formatNumber(100 * (ratio - 1))}%`;

export function compareFigures({ cases, confidence, measure }: Comparison): FigureGroup[] {
  if (cases.length === 0) return [];
  const verdicts = Object.entries(VERDICT_COLORS).filter(([name]) => cases.some(({ verdict }) => verdict === name));
  const ordered = verdicts.flatMap(([name]) => cases.filter(({ verdict }) => verdict === name));
  const rows = ordered.slice(0, MOST_CASES).map(
    ({ name, ratio, low, high, verdict, threshold, timing }): Row => ({
      label: name,
      value: ratio,
      low,
      high,
      text: formatChange(ratio),
      color: VERDICT_COLORS[verdict],
      references: [1 + threshold],
      samples: 'pairRatios' in timing ? timing.pairRatios.slice(0, MOST_SAMPLES) : [],
    }),
  );
  const forest: Figure = {
    title: `Change in ${measure ?? 'time'}, head against base`,
    caption: `With the ${measure ? 'range' : `${formatPercent(confidence, 0)} interval`}. Left is faster, right is slower.`,
    legend: [
      ...verdicts.map(([label, color]) => ({ label, color, shape: 'dot' as const })),
      { label: 'threshold', color: COLORS.ink, shape: 'tick' },
      ...(measure ? [] : [{ label: 'one pair of processes', color: COLORS.wall, shape: 'dot' as const }]),
    ],
    plot: rowsChart(rows, {
      shape: 'dot',
      log: true,
      origin: 1,
      reach: [0.95],
      referenceColor: COLORS.ink,
      format: changeTick,
    }),
  };
  return [{ figures: [forest], note: leftOut(cases.length, MOST_CASES) }];
}
