import { expect, test } from 'vitest';
import { formatEstimate } from './estimates.ts';
import { formatAmount, formatPercent, formatShare } from './numbers.ts';

test('rounding never turns some into none or all, at any precision', () => {
  for (let gap = 0.9; gap > 1e-9; gap /= 1.7) {
    for (const precision of [0, 1, 2, 4]) {
      for (const share of [gap, 1 - gap, 1 + gap, -gap]) {
        const wide = formatEstimate({ mean: share, low: -2, high: 3 }, { percent: true }).value;
        for (const text of [formatPercent(share, precision), formatShare(share, precision + 1), wide]) {
          const read = Number.parseFloat(text);
          expect([Math.sign(read), Math.sign(read - 100)], text).toEqual([Math.sign(share), Math.sign(share - 1)]);
        }
      }
      expect(Number(formatAmount(-gap, precision))).toBeLessThan(0);
    }
  }
  const shares = [0.9983, 0.0017, 0, 1, 0.5, 0.1 + 0.2 - 0.3, 0.7 + 0.2 + 0.1];
  expect(shares.map((share) => formatPercent(share, 0)).join(' ')).toBe('99.8% 0.2% 0% 100% 50% 0% 100%');
});

test('a lopsided interval keeps the mean apart from its near end', () => {
  expect(formatEstimate({ mean: 0.4, low: 0.1, high: 250 })).toMatchObject({ value: '0.4', interval: '0.1 to 250.0' });
  expect(formatEstimate({ mean: 1.4, low: 1.1, high: 250 }).value).toBe('1.4');
});
