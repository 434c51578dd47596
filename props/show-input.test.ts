import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { showValue } from './show-input.ts';

test('a short value has one line', () => {
  expect(showValue(['Ah', 'Kd'])).toBe('["Ah", "Kd"]');
  expect(showValue({ 'a b': 1n, c: Number.NaN })).toBe('{ "a b": 1n, c: Number.NaN }');
});

test('a map is a picture, as text or as rows', () => {
  expect(showValue({ map: '.#\n..', from: { x: 0, y: 1 } })).toBe(
    '{\n  map: [\n    ".#",\n    "..",\n  ].join("\\n"),\n  from: { x: 0, y: 1 },\n}',
  );
  expect(showValue(['.#', '..'])).toBe('[\n  ".#",\n  "..",\n]');
  expect(showValue('.#\n.')).toBe('".#\\n."');
});

test('a long list wraps', () => {
  const lines = showValue(Array.from({ length: 200 }, (_, index) => index)).split('\n');
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(78);
});

test('what is shown is code for the same value', () => {
  const anything = fc.anything({ withBigInt: true, withMap: true, withSet: true, withDate: true, maxDepth: 3 });
  const examples = [[{ map: '.#\n..', rows: ['.#', '..'] }], [JSON.parse('{ "__proto__": 1 }')]];
  const pastes = (value) => void expect(new Function(`return ${showValue(value)}`)()).toEqual(value);
  fc.assert(fc.property(anything, pastes), { seed: 1, numRuns: 200, examples });
});

test('a pasted value has the same prototype', () => {
  class Unit {
    health = 3;
  }
  for (const value of [{ __proto__: null, a: 1 }, Object.create(null), {}, new Unit()]) {
    const [pasted] = new Function('Unit', `return ${showValue([value])}`)(Unit);
    expect(Object.getPrototypeOf(pasted)).toBe(Object.getPrototypeOf(value));
    expect(pasted).toEqual(value);
  }
});

test('cycles end, and huge values are cut', () => {
  const loop = {};
  loop.self = loop;
  expect(showValue(loop)).toContain('[cyclic]');
  expect(showValue('x'.repeat(1e6))).toMatch(/^"x{19999}… and 980002 more characters$/);
});
