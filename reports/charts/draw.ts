import { plot } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { Layout } from './axes.ts';
import type { Chart } from './chart.ts';
import type { Key } from './figure.ts';
import { heatMap } from './heat-map.ts';
import { histogramChart } from './histogram-chart.ts';
import { lineChart } from './line-chart.ts';
import { mapChart } from './map-chart.ts';
import { rowsChart } from './rows-chart.ts';
import { tileChart } from './tile-chart.ts';

const GEOMETRY = /^(d|transform|c?[xy][12]?|r|width|height)$/;

const { document } = parseHTML('<!doctype html><html></html>');

export function layOut(chart: Chart): { layout: Layout; legend?: Key[] } {
  switch (chart.shape) {
    case 'bar':
    case 'dot':
      return { layout: rowsChart(chart) };
    case 'line':
      return { layout: lineChart(chart) };
    case 'histogram':
      return { layout: histogramChart(chart) };
    case 'heat':
      return heatMap(chart);
    case 'map':
      return { layout: mapChart(chart) };
    case 'tiles':
      return { layout: tileChart(chart) };
  }
}

/** Draws a chart here and now, so that the page needs no script to show it. */
export function drawSvg(layout: Layout, widthPx: number): string {
  const svg = plot({ ...layout(widthPx), width: widthPx, document });
  // The page styles every chart at once.
  svg.querySelector('style')?.remove();
  svg.removeAttribute('class');
  for (const element of svg.querySelectorAll('*')) {
    for (const { name, value } of [...element.attributes]) {
      if (GEOMETRY.test(name)) element.setAttribute(name, value.replace(/(\.\d\d)\d+/g, '$1'));
    }
  }
  return svg.outerHTML;
}
