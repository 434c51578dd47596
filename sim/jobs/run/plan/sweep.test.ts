import { expect, test } from 'vitest';
import { defineModel, z } from '../../../index.ts';
import { resolvePoints } from './resolve-points.ts';

const model = defineModel({
  name: 'shapes',
  params: z.object({
    x: z.number().default(0),
    text: z.string().default(''),
    mode: z.enum(['fast', 'slow']).default('fast'),
    list: z.array(z.int()).default([]),
    group: z.object({ on: z.boolean(), limit: z.int().nullable() }).default({ on: false, limit: 3 }),
  }),
  trial: () => ({}),
});
const swept = (name, text) => resolvePoints(model, {}, { [name]: text }).points.map((point) => point[name]);

test.each([
  ['x', '1,1/4, 1k', [1, 0.25, 1000]],
  ['x', '-0.3..0.1:0.1', [-0.3, -0.2, -0.1, 0, 0.1]],
  ['x', '3..1,10..35:10', [3, 2, 1, 10, 20, 30]],
  ['text', '2,[2,3],[]', ['2', '2,3', '']],
  ['text', '2..3', ['2', '3']],
  ['text', `"a, b", '1..3',it's`, ['a, b', '1..3', "it's"]],
  ['mode', 'Slow,FAST', ['slow', 'fast']],
  ['list', '1,[1,2]', [[1], [1, 2]]],
])('%s=%s', (name, text, values) => {
  expect(swept(name, text)).toEqual(values);
});

test.each([
  ['1,000', /comma separates/],
  ['1,,2', /empty value/],
  ['1,1', /twice/],
  ['1..5:0', /step/],
  ['0..0.5', /needs a step/],
  ['1..1e12', /limit of 10,000/],
  ['[1,2', /brackets/],
])('x=%s is refused', (text, message) => {
  expect(() => swept('x', text)).toThrow(message);
});

test('several sweeps give every combination, the last varying fastest', () => {
  const { points } = resolvePoints(model, {}, { x: '1,2', mode: 'fast,slow' });
  expect(points.map(({ x, mode }) => x + mode)).toEqual(['1fast', '1slow', '2fast', '2slow']);
});

test('setting one member of a group keeps the defaults of the others', () => {
  expect(resolvePoints(model, { 'group.on': 'yes' }).points[0].group).toEqual({ on: true, limit: 3 });
  expect(resolvePoints(model, { group: { limit: 'null' } }).points[0].group).toEqual({ on: false, limit: null });
});
