import * as Plot from '@observablehq/plot';
import type { Axis } from './chart.ts';
import { widestPx } from './figure.ts';

/** A chart, laid out for whatever width it is asked for. */
export type Layout = (widthPx: number) => Plot.PlotOptions;

const TICK_GAP_PX = 22;
const FINE_TICKS = 6;

/** Round values within the domain, about `count` of them. */
function ticksOf([least, most]: [number, number], count: number, { log, whole }: Axis): number[] {
  if (log && most / least >= 10) {
    const first = Math.ceil(Math.log10(least));
    const powers = Array.from({ length: Math.floor(Math.log10(most)) - first + 1 }, (_, index) => first + index);
    const stride = Math.ceil(powers.length / count);
    const leads = powers.length * 3 <= count ? [1, 2, 5] : [1];
    return [first - 1, ...powers]
      .filter((power) => power % stride === 0)
      .flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)))
      .filter((tick) => tick >= least && tick <= most);
  }
  const rough = (most - least) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(power * [1, 2, 5, 10].find((lead) => lead * power >= rough * 0.8)!, whole ? 1 : 0);
  const first = Math.ceil(least / step - 1e-9);
  const length = Math.min(Math.floor(most / step + 1e-9) - first + 1, 2 * count);
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(14)) + 0);
}

/** One tick gives no scale, so where round values are too sparse this takes the outermost two of finer ones. */
export function scaleOf(domain: [number, number], count: number, axis: Axis): number[] {
  const ticks = ticksOf(domain, count, axis);
  if (ticks.length >= 2) return ticks;
  const finer = ticksOf(domain, FINE_TICKS, axis);
  return finer.length >= 2 ? [finer[0]!, finer.at(-1)!] : finer;
}

/** A bottom axis with as many ticks as have room for their text. */
export function bottomAxis(domain: [number, number], lengthPx: number, axis: Axis, grid = false): Plot.Markish[] {
  let count = Math.max(2, Math.floor(lengthPx / 60));
  const crowded = (ticks: number[]) =>
    ticks.length * (widestPx(ticks.map(axis.format)) + TICK_GAP_PX) > lengthPx * 1.25;
  while (count > 2 && crowded(ticksOf(domain, count, axis))) count--;
  const ticks = scaleOf(domain, count, axis);
  const label = { label: axis.label ?? null, labelAnchor: 'center', labelArrow: false, labelOffset: 36 } as const;
  return [
    grid ? Plot.gridX(ticks, { strokeOpacity: 0.16 }) : null,
    Plot.axisX(ticks, { text: axis.format, tickSize: grid ? 0 : 4, tickPadding: grid ? 7 : 3, ...label }),
  ];
}

/** The margins, the grid and both axes of a chart of y against x. */
export function frameOf(widthPx: number, x: Axis, xDomain: [number, number], y: Axis, yDomain: [number, number]) {
  const ticks = scaleOf(yDomain, 4, y);
  const marginLeft = widestPx(ticks.map(y.format)) + 12;
  const axes: Plot.Markish[] = [
    Plot.gridY(ticks, { strokeOpacity: 0.16 }),
    Plot.axisY(ticks, { text: y.format, tickSize: 0, tickPadding: 6, label: null }),
    bottomAxis(xDomain, widthPx - marginLeft, x),
  ];
  return { margins: { marginTop: 8, marginLeft, marginRight: 18, marginBottom: x.label ? 40 : 24 }, axes };
}
