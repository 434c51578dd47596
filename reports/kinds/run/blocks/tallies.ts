// List outcomes: how often each item came up, what the model advises about it, and where it lies.
import type { MapSketch } from '../../../../sim/core/documents/presentation.ts';
import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatCount, formatNumber, formatPercent } from '../../../../sim/core/text/numbers.ts';
import * as block from '../../../render/block.ts';
import { BAR_COLUMN, type Block, right } from '../../../render/outline.ts';
import { atPoint, infoOf, own, valueLabel } from '../metrics.ts';

const MOST_ITEMS = 15;
const MOST_PLACES = 5;
const MOST_LISTS = 24;
const MOST_DRAWN = { width: 76, height: 60 };
const HOTTEST = 9;

/** One list outcome, at one point or summed over all. */
export interface Tallied {
  outcome: string;
  title: string;
  unit: string;
  total: number;
  /** Commonest first. */
  items: { value: string; label: string; count: number; advice: string | undefined }[];
  places: boolean;
  map: MapSketch | undefined;
}

/** The lists of each point that the document details, and the sum over all points if it leaves some out. */
export function talliesOf(document: RunDocument): Tallied[] {
  const { results, presentation } = document;
  const details = presentation?.details ?? [];
  const detailed = details.flatMap(({ point, advice, map }) => {
    const where = atPoint(document, point);
    return listsOf(document, [point], where, advice).map((list) => ({ ...list, map: list.places ? map : undefined }));
  });
  const hasItems = results.filter(({ tallies = {} }) => Object.values(tallies).some((of) => Object.keys(of).length));
  if (hasItems.length <= details.length) return detailed.slice(0, MOST_LISTS);
  const where = results.length > 1 ? `, over all ${formatCount(results.length, 'point')}` : '';
  const summed = listsOf(document, [...results.keys()], where).filter(({ places }) => !places);
  return [...summed, ...detailed].slice(0, MOST_LISTS);
}

type Advice = Record<string, Record<string, string>>;

function listsOf(document: RunDocument, points: number[], where: string, advice: Advice = {}): Tallied[] {
  const results = points.map((point) => document.results[point]!);
  const sums = new Map<string, Map<string, number>>();
  for (const [outcome, counts] of results.flatMap(({ tallies = {} }) => Object.entries(tallies))) {
    const sum = sums.get(outcome) ?? new Map<string, number>();
    for (const [value, count] of Object.entries(counts)) sum.set(value, (sum.get(value) ?? 0) + count);
    if (sum.size > 0) sums.set(outcome, sum);
  }
  return [...sums].map(([outcome, sum]) => {
    const { label = outcome, unit = 'items', places = false } = infoOf(document, outcome);
    const items = [...sum].map(([value, count]) => {
      return { value, count, label: valueLabel(document, outcome, value), advice: own(own(advice, outcome), value) };
    });
    return {
      outcome,
      title: label + where,
      unit: document.method === 'exact' ? `${unit} a trial` : unit,
      total: items.reduce((total, { count }) => total + count, 0),
      items: items.sort((a, b) => b.count - a.count),
      places,
      map: undefined,
    };
  });
}

export function tallyBlocks(document: RunDocument): Block[] {
  return talliesOf(document).flatMap((list): Block[] => {
    const { outcome, title, unit, total, items, places, map } = list;
    const shown = items.slice(0, places ? MOST_PLACES : MOST_ITEMS);
    const noun = places ? 'more place' : 'rarer item';
    const rest = formatCount(items.length - shown.length, `${noun} is`, `${noun}s are`);
    const patches = map && map.patchCells > 1 ? ` Each is a patch of ${map.patchCells} × ${map.patchCells} cells.` : '';
    const rows = shown.map(({ label, count }) => [
      label,
      formatNumber(count),
      formatPercent(count / total),
      { bar: count / shown[0]!.count },
    ]);
    return block.all(
      block.heading(title),
      block.table([places ? 'x,y' : outcome, right(unit), right('share'), BAR_COLUMN], rows),
      shown.length < items.length && block.text(`${rest} in the JSON and CSV.${patches}`, 'quiet'),
      block.texts(adviceLines(list)),
      map && map.width <= MOST_DRAWN.width && map.height <= MOST_DRAWN.height && drawing(list, map),
    );
  });
}

export function adviceLines({ items }: Tallied): string[] {
  return items
    .slice(0, MOST_ITEMS)
    .flatMap(({ label, advice }) => (advice ? `${label.charAt(0).toUpperCase()}${label.slice(1)}: ${advice}` : []));
}

function drawing({ items, unit }: Tallied, { rows, marks }: MapSketch): Block {
  const most = items[0]!.count;
  const letters = new Map(marks.flatMap(({ letter, cells }) => cells.map(({ x, y }) => [`${x},${y}`, letter])));
  for (const { value, count } of items) letters.set(value, String(Math.ceil((HOTTEST * count) / most)));
  const lines = rows.map((row, y) =>
    row.replace(/./g, (cell, x) => letters.get(`${x},${y}`) ?? cell.replace('.', '·')),
  );
  const legend = [
    `1 to ${HOTTEST} ${unit}, scaled so that ${HOTTEST} is ${formatNumber(most)}`,
    ...marks.map(({ letter, label }) => `${letter} ${label}`),
  ];
  return block.verbatim([...lines, '', legend.join('   ')]);
}
