import fc from 'fast-check';
import { expect, test } from 'vitest';
import { variance } from '../estimate/intervals.ts';
import { Column } from '../record/columns.ts';
import { summariesCodec } from './codec.ts';
import { add, multiply, subtract, toDyadic, toNumber, ZERO } from './dyadic.ts';

function summarise(values) {
  const column = new Column('x', 256);
  for (const [trial, value] of values.entries()) column.add(value, trial);
  return column.summarise(256);
}

const doubles = fc.double({ min: -1e150, max: 1e150, noNaN: true });
const samples = fc.array(fc.oneof(doubles, fc.integer({ min: -5, max: 300 })), { minLength: 1 });

test('one exact operation rounds as the processor does', () => {
  const normal = doubles.filter((value) => Math.abs(value) > 1e-150);
  const agrees = (a, b) =>
    toNumber(add(toDyadic(a), toDyadic(b))) === a + b && toNumber(multiply(toDyadic(a), toDyadic(b))) === a * b;
  fc.assert(fc.property(normal, normal, agrees), { seed: 1, numRuns: 500 });
});

test('the fast sums equal plain big-number sums', () => {
  const check = (values) => {
    const { sum, sumOfSquares } = summarise(values);
    const exact = values.map(toDyadic);
    expect(subtract(sum, exact.reduce(add, ZERO)).mantissa).toBe(0n);
    expect(subtract(sumOfSquares, exact.map((value) => multiply(value, value)).reduce(add, ZERO)).mantissa).toBe(0n);
  };
  fc.assert(fc.property(samples, check), { seed: 1 });
  check(new Array(70_000).fill(2 - Number.EPSILON));
});

test('nothing is lost to cancellation, or to 1e13 trials', () => {
  expect(toNumber(summarise([1e100, 1, -1e100]).sum)).toBe(1);
  expect(variance(summarise([4, 7, 13, 16].map((value) => 1e15 + value)))).toBe(30);
  const column = new Column('x');
  column.addRepeated(0.1, 1e13, 0);
  const summary = column.summarise();
  expect([toNumber(summary.sum, 10n ** 13n), variance(summary)]).toEqual([0.1, 0]);
});

test('a summary survives JSON', () => {
  const survives = (values) => {
    const outcomes = new Map([
      ['x', summarise(values)],
      ['__proto__', summarise(['a'])],
      ['none', null],
    ]);
    const summaries = [{ outcomes, differences: new Map(), violations: new Map() }];
    expect(summariesCodec.parse(JSON.parse(JSON.stringify(summariesCodec.encode(summaries))))).toEqual(summaries);
  };
  fc.assert(fc.property(samples, survives), { seed: 1 });
});
