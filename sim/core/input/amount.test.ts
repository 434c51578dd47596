import { expect, test } from 'vitest';
import { parseAmount, parseNumber, parseShare } from './amount.ts';

test.each(['1000000', '1e6', '1_000_000', '1,000,000', '1M', '1000k', ' 0.001B '])('%s is a million', (text) => {
  expect(parseAmount('trials', text, 1, 1e13)).toBe(1_000_000);
});

test('a fraction with a suffix is exact', () => {
  expect(parseNumber('4.1M')).toBe(4_100_000);
});

test.each(['', '1,5', '0,500', '1.000.000', '1m', '0x10', 'Infinity', '1e999', '1 000', '.'])(
  '%j is no number',
  (text) => {
    expect(parseNumber(text)).toBeUndefined();
  },
);

test.each([
  ['33.3%', 0.333],
  [' 5 % ', 0.05],
  ['0.25', 0.25],
  ['%', undefined],
  ['5%%', undefined],
])('the share %j is %s', (text, share) => {
  expect(parseShare(text)).toBe(share);
});
