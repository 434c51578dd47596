import { expect, test } from 'vitest';
import { calculateEquity } from '../../../sim/engines/poker/equity/calculate-equity.ts';
import { equityOutline, equityTable } from './kind.ts';

const documentOf = (players, options) => ({
  ...calculateEquity(players, options),
  timing: { wallSeconds: 1, workers: 1 },
});
const drawingOf = (document) => equityOutline(document).blocks.find(({ type }) => type === 'verbatim').lines;
const cells = (line) => line.trim().split(/ +/);

test('the grid has the suited hands above its diagonal', () => {
  const [, ranks, aces, kings] = drawingOf(documentOf('AhKh,AKo,KK vs QsQd on 2h7h9h3c4d', { by: 'hand' }));
  expect([ranks, aces, kings].map((line) => cells(line).slice(0, 3))).toEqual([
    ['A', 'K', 'Q'],
    ['A', '·', '100'],
    ['K', '0', '100'],
  ]);
});

test('by hand, the hands are ranked', () => {
  const { blocks } = equityOutline(documentOf('22,AKs,KK vs QsQd', { by: 'hand' }));
  const { rows } = blocks.find(({ columns }) => columns?.[1].title === 'Hand');
  expect(rows.map(([rank, hand]) => `${rank} ${hand}`)).toEqual(['1 KK', '2 AKs', '3 22']);
});

test('by card, each out is in its place, and the CSV has a row for each card', () => {
  const document = documentOf('AhKh vs QsQd on 2h7h9c3d', { by: 'card' });
  expect(drawingOf(document).slice(2, 4).map(cells)).toEqual([
    cells('s 100 100 · 0 0 0 0 0 0 0 0 0 0'),
    cells('h · · 100 100 100 100 100 · 100 100 100 100 ·'),
  ]);
  expect(equityTable(document).rows).toHaveLength(2 * 44);
});

test('the CSV keeps its first columns, and adds the live combos and the categories', () => {
  const { columns, rows } = equityTable(documentOf('AA vs 2c3c on Ah4d5s8cKd', { game: 'holdem-hilo' }));
  expect(columns.slice(0, 8).join()).toBe('player,range,combos,equity,low,high,win,tie');
  const [first, second] = rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
  expect(first).toMatchObject({ liveCombos: 3, threeOfAKind: 1, noLow: 1, equity: 0 });
  expect(second).toMatchObject({ straight: 1, fiveLow: 1, scoop: 1 });
});

test('players who are too close to tell apart each get their own share', () => {
  const document = documentOf('AhKh vs QsQd on 2h7h9c3d');
  const players = [0.48, 0.52].map((equity, at) => ({ ...document.players[at], equity, low: 0.43, high: 0.57 }));
  expect(equityOutline({ ...document, method: 'sampled', players }).answer).toBe(
    'QsQd and AhKh are too close to tell apart, with about 52% and 48% of the pot.',
  );
});
