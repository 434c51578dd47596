import { expect, test } from 'vitest';
import { showInput } from './show-input.ts';

test('each argument has a line of its own', () => {
  expect(showInput([['Ah', 'Kd'], { 'a b': 1n, c: Number.NaN }, ''])).toBe(
    '["Ah", "Kd"]\n{ "a b": 1n, c: Number.NaN }\n""',
  );
});

test('a map is a picture, as text or as rows', () => {
  expect(showInput([{ map: '.#\n..', from: { x: 0, y: 1 } }])).toBe(
    '{\n  map:\n    .#\n    ..\n  from: { x: 0, y: 1 }\n}',
  );
  expect(showInput([['.#', '..']])).toBe('.#\n..');
  expect(showInput(['.#\n.'])).toBe('".#\\n."');
});

test('a long list wraps and loses nothing', () => {
  const numbers = Array.from({ length: 200 }, (_, index) => index);
  const text = showInput([numbers]);
  expect(Math.max(...text.split('\n').map((line) => line.length))).toBeLessThanOrEqual(78);
  expect(text.match(/\d+/g).map(Number)).toEqual(numbers);
});

test('cycles end, and huge values are cut', () => {
  const loop = {};
  loop.self = loop;
  expect(showInput([loop])).toContain('[cyclic]');
  expect(showInput(['x'.repeat(1e6)])).toMatch(/^"x{19999}… and 980002 more characters$/);
});
