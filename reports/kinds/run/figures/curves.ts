import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { PLAYING } from '../../../../sim/core/model/timeline.ts';
import { pointLabel } from '../../../../sim/core/text/point-label.ts';
import { type Figure, type FigureGroup, numberTick, percentTick, SERIES_COLORS } from '../../../charts/figure.ts';
import { lineChart } from '../../../charts/line-chart.ts';
import { curvesOf, stepName } from '../blocks/curves.ts';
import { errorPhrase } from '../words.ts';

export function curveFigures(document: RunDocument): FigureGroup {
  const step = stepName(document);
  const figures = curvesOf(document).map(({ name, title, description, percent, lines }): Figure => {
    const subject = name === PLAYING ? 'Share of all trials' : `Mean of the trials that reached the ${step}`;
    const points = lines.map((items) => items.map((item) => ({ ...item, x: item.step })));
    const keys = lines.map((_, point) => {
      return { label: pointLabel(document, point), color: SERIES_COLORS[point]!, shape: 'line' as const };
    });
    return {
      title,
      caption: `${description ? `${description}. ` : ''}${subject}${errorPhrase(document, 'inside')}`,
      ...(lines.length > 1 && { legend: keys }),
      plot: lineChart(points, {
        x: { format: numberTick, label: step, whole: true },
        y: { format: percent ? percentTick : numberTick },
        reach: percent ? [0, 1] : [],
      }),
    };
  });
  return { heading: 'Over time', figures };
}
