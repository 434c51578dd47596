import { intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatPercent } from '../../../sim/core/text/numbers.ts';
import type { SensitivityDocument } from '../../../sim/jobs/sensitivity/document.ts';
import { COLORS, type Figure, type FigureGroup, percentTick } from '../../charts/figure.ts';
import { type Row, rowsChart } from '../../charts/rows-chart.ts';

export function sensitivityFigures({
  effects,
  chance,
  variance,
  metric,
  confidence,
}: SensitivityDocument): FigureGroup[] {
  if (!variance || !chance) return [];
  const row = (label: string, value: number, low: number, high: number): Row => ({
    label,
    value,
    low,
    high,
    text: formatPercent(value),
  });
  const luck = { ...row('(chance)', chance.mean, chance.low, chance.high), color: COLORS.quiet };
  const reach = [chance.high, ...effects.map(({ high }) => high)];
  const figure = (title: string, rows: Row[]): Figure => ({
    title,
    caption: `Share of the variance of ${metric}, with the ${intervalTitle(confidence)}`,
    plot: rowsChart([...rows, luck], { shape: 'bar', format: percentTick, reach }),
  });
  const totals = effects.map((it) => row(it.parameter, it.total, it.low, it.high));
  const alone = effects.map((it) => row(it.parameter, it.alone, it.aloneLow, it.aloneHigh));
  return [{ figures: [figure('In total', totals), figure('Alone', alone)] }];
}
