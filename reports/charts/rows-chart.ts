import * as Plot from '@observablehq/plot';
import { bottomAxis, type Layout } from './axes.ts';
import type { Row, RowsChart } from './chart.ts';
import { COLORS, extentOf, LINE_PX, widestPx, wrapLabels } from './figure.ts';

type Placed = Row & { y: number };

/** Text that would take more of the width than this, in all or for the labels alone, goes above the rows. */
const MOST_TEXT_SHARE = 0.64;
const MOST_LABEL_SHARE = 0.4;

export function rowsChart(options: RowsChart): Layout {
  const { shape, log, origin, band, reach = [] } = options;
  const rows = options.rows.map((row, y): Placed => ({ ...row, y }));
  const values = rows.flatMap(({ value, low, high, references = [] }) => [value, low, high, ...references]);
  const domain = extentOf([...values, ...reach, ...(band ?? []), shape === 'bar' ? 0 : origin], log);
  return (widthPx) => {
    const labelPx = widestPx(rows.map(({ label }) => label)) + 10;
    const textPx = widestPx(rows.map(({ text }) => text)) + 14;
    const stacked = labelPx > widthPx * MOST_LABEL_SHARE || labelPx + textPx > widthPx * MOST_TEXT_SHARE;
    const [marginLeft, marginRight] = stacked ? [10, 14] : [labelPx, textPx];
    const labels = wrapLabels(
      rows.map(({ label }) => label),
      stacked ? widthPx - textPx : labelPx,
    );
    const abovePx = (labels.lines - 1) * LINE_PX;
    const marginTop = stacked ? 8 + abovePx / 2 : 0;
    const rowPx = stacked ? 42 + abovePx : rows.length > 6 ? 24 : 32;
    const marginBottom = options.label ? 40 : 24;
    const place = stacked ? ({ dy: -11, lineAnchor: 'bottom' } as const) : {};
    const words = { y: 'y', fill: COLORS.ink, lineHeight: LINE_PX / 12, ...place };
    return {
      height: rows.length * rowPx + marginBottom + marginTop,
      marginTop,
      marginLeft,
      marginRight,
      marginBottom,
      x: { type: log ? 'log' : 'linear', domain, clamp: true, inset: shape === 'dot' ? 6 : 0 },
      y: { domain: [rows.length - 0.5, -0.5], axis: null },
      marks: [
        band && Plot.rectX([band], { x1: ([from]) => from, x2: ([, to]) => to, fill: COLORS.quiet, fillOpacity: 0.12 }),
        bottomAxis(domain, widthPx - marginLeft - marginRight, options, true),
        origin === undefined ? null : Plot.ruleX([origin], { strokeOpacity: 0.7 }),
        shape === 'bar' ? barMarks(rows, stacked ? 6 : 7, rowPx) : dotMarks(rows, domain, options, rowPx),
        Plot.text(rows, { ...words, text: labels.texts, frameAnchor: 'left', dx: -marginLeft, ...halo(stacked) }),
        Plot.text(rows, {
          ...words,
          text: 'text',
          frameAnchor: 'right',
          dx: marginRight,
          fontWeight: 600,
          ...halo(stacked),
        }),
      ],
    };
  };
}

/** Keeps the grid from running through text that lies over the plot. */
const halo = (needed: boolean) => (needed ? { stroke: COLORS.card, strokeWidth: 5 } : {});

const colorOf = ({ color }: Row) => color ?? COLORS.main;

const across = (halfPx: number, rowPx: number) => ({
  y1: ({ y }: { y: number }) => y - halfPx / rowPx,
  y2: ({ y }: { y: number }) => y + halfPx / rowPx,
});

function barMarks(rows: Placed[], halfPx: number, rowPx: number): Plot.Markish[] {
  const bounded = rows.filter(({ low, high }) => typeof low === 'number' && low !== high);
  const ends = bounded.flatMap(({ y, low, high }) => [low, high].map((x) => ({ x, y })));
  return [
    Plot.rect(rows, { x1: 0, x2: 'value', ...across(halfPx, rowPx), fill: colorOf, fillOpacity: 0.8, r: 2 }),
    Plot.ruleY(bounded, { y: 'y', x1: 'low', x2: 'high', stroke: COLORS.ink, strokeWidth: 1.25 }),
    Plot.ruleX(ends, { x: 'x', ...across(4, rowPx), stroke: COLORS.ink, strokeWidth: 1.25 }),
  ];
}

function dotMarks(
  rows: Placed[],
  [least, most]: [number, number],
  { log, referenceColor = COLORS.accent }: RowsChart,
  rowPx: number,
): Plot.Markish[] {
  const spread = (field: 'references' | 'samples') =>
    rows.flatMap((row) => (row[field] ?? []).map((x) => ({ x, y: row.y })));
  const visible = ({ x }: { x: number }) => x >= least && x <= most;
  // A log scale has no zero: an interval that starts there runs off the edge, and a value of zero has no dot.
  const from = ({ low }: Row) => (typeof low === 'number' ? Math.max(low, least) : null);
  const dotted = rows.filter(({ value }) => value !== null && (!log || value > 0));
  return [
    Plot.ruleY(rows, { y: 'y', strokeOpacity: 0.3, strokeDasharray: '1 3' }),
    Plot.dot(spread('samples').filter(visible), { x: 'x', y: 'y', r: 2, fill: COLORS.quiet, fillOpacity: 0.6, dy: 7 }),
    Plot.ruleY(rows, { y: 'y', x1: from, x2: (row) => row.high ?? null, stroke: colorOf, strokeWidth: 2.5 }),
    Plot.ruleX(spread('references').filter(visible), {
      x: 'x',
      ...across(8, rowPx),
      stroke: referenceColor,
      strokeWidth: 2,
    }),
    Plot.dot(dotted, { x: 'value', y: 'y', r: 4, fill: colorOf }),
  ];
}
