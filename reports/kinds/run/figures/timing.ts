import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatCompact, formatSeconds } from '../../../../sim/core/text/numbers.ts';
import { COLORS, type FigureGroup } from '../../../charts/figure.ts';
import { binsOf, histogramChart } from '../../../charts/histogram-chart.ts';
import { lineChart } from '../../../charts/line-chart.ts';

const LEAST_CHUNKS = 8;

export function timingFigures({ timing }: RunDocument): FigureGroup {
  const chunks = timing.chunks.filter(({ trials, seconds }) => trials > 0 && seconds > 0);
  if (chunks.length < LEAST_CHUNKS) return { figures: [] };
  const rates = chunks.map(({ trials, seconds }, index) => ({
    x: index + 1,
    mean: trials / seconds,
    low: null,
    high: null,
  }));
  const times = chunks.map(({ seconds }) => seconds).sort((a, b) => a - b);
  const median = times[times.length >> 1]!;
  const figures: FigureGroup['figures'] = [
    {
      title: 'Throughput',
      caption: 'Trials a second on one worker, through an even sample of the chunks',
      plot: lineChart([rates], {
        x: { format: formatCompact, label: 'chunk of the sample', whole: true },
        y: { format: formatCompact },
        reach: [0],
      }),
    },
    {
      title: 'Spread of chunk times',
      caption: 'Share of those chunks by the time they took',
      legend: [{ label: `median ${formatSeconds(median)}`, color: COLORS.accent, shape: 'tick' }],
      plot: histogramChart(binsOf(times), median, { format: formatSeconds }),
    },
  ];
  return { heading: 'Timing', figures, trailing: true };
}
