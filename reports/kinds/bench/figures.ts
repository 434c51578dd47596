import type { BenchDocument } from '../../../bench/gate/documents.ts';
import { formatCompact, formatCount, formatNumber } from '../../../sim/core/text/numbers.ts';
import type { Figure, FigureGroup } from '../../charts/figure.ts';
import { type Row, rowsChart } from '../../charts/rows-chart.ts';
import { formatRate } from './outline.ts';

export const MOST_CASES = 40;
/** Rates further apart than this are drawn on a log scale. */
const MOST_LINEAR_RATIO = 30;

export const leftOut = (cases: number, most: number) =>
  cases > most ? `${formatCount(cases - most, 'more case is', 'more cases are')} in the table.` : undefined;

export function benchFigures({ cases }: BenchDocument): FigureGroup[] {
  const timed = cases.flatMap(({ timing, ...rest }) => (timing ? [{ ...rest, ...timing }] : []));
  const shown = timed.slice(0, MOST_CASES);
  if (shown.length === 0) return [];
  const rates = shown.map(({ name, unit, unitsPerSecond, low, high }): Row => {
    return { label: name, value: unitsPerSecond, low, high, text: formatRate(unitsPerSecond, unit) };
  });
  const speeds = shown.map(({ unitsPerSecond }) => unitsPerSecond);
  const log = Math.max(...speeds) / Math.min(...speeds) > MOST_LINEAR_RATIO;
  const spreads = shown.map(({ name, processes, secondsPerCall }): Row => {
    const [medians, tails] = (['p50Seconds', 'p99Seconds'] as const).map((quantile) =>
      processes.map((process) => process[quantile] / secondsPerCall).sort((a, b) => a - b),
    ) as [number[], number[]];
    const [value = 1, high = 1] = [medians[medians.length >> 1], tails[tails.length >> 1]];
    return { label: name, value, low: value, high, samples: medians, text: `p99 ${formatNumber(high, 3)}×` };
  });
  const figures: Figure[] = [
    {
      title: 'Throughput',
      wide: true,
      caption: `Units of work a second, with the 95% interval${log ? ', on a log scale' : ''}`,
      plot: rowsChart(rates, { shape: log ? 'dot' : 'bar', log, format: formatCompact }),
    },
    {
      title: 'Spread of times',
      caption: 'From the median sample to the 99th percentile, against the usual time of a call',
      plot: rowsChart(spreads, { shape: 'dot', log: true, origin: 1, format: (ratio) => `${formatNumber(ratio)}×` }),
    },
  ];
  return [{ figures, note: leftOut(timed.length, MOST_CASES) }];
}
