import { expect, test } from 'vitest';
import { createRandom } from '../../core/random/random.ts';
import { sobolSequence } from './sobol-sequence.ts';

const pointAt = sobolSequence(64, createRandom('sobol'));
const points = Array.from({ length: 1024 }, (_, index) => pointAt(index));
const cellsFilled = (cellOf) => new Set(points.map(cellOf)).size;

test('1,024 points put one in each 1,024th of every axis', () => {
  for (let axis = 0; axis < 64; axis++) expect(cellsFilled((point) => Math.floor(1024 * point[axis]))).toBe(1024);
});

test('and one in each square of a 32 by 32 grid on the first two', () => {
  expect(cellsFilled(([x, y]) => 32 * Math.floor(32 * x) + Math.floor(32 * y))).toBe(1024);
});
