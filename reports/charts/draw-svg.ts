import { type PlotOptions, plot } from '@observablehq/plot';
import { parseHTML } from 'linkedom';

const GEOMETRY = /^(d|transform|c?[xy][12]?|r|width|height)$/;

const { document } = parseHTML('<!doctype html><html></html>');

/** Draws a chart here and now, so that the page needs no script to show it. */
export function drawSvg(options: PlotOptions, widthPx: number): string {
  const svg = plot({ ...options, width: widthPx, document });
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
