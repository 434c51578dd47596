import { expect, test } from 'vitest';
import { rankNames, valueText } from './values.ts';

test('the value that changed as an invariant broke comes first, with every digit that matters', () => {
  const frames = [
    { values: { still: 1 / 3, busy: 0.25001, share: 1 } },
    { values: { still: 1 / 3, busy: 0.25002, share: 1 } },
    { values: { still: 1 / 3, busy: 0.25002, share: 1.00001 }, trouble: 'Violates' },
  ];
  expect(rankNames(frames)).toEqual(['share', 'busy', 'still']);
  const texts = [valueText(frames, 2, 'share'), valueText(frames, 1, 'busy'), valueText(frames, 1, 'still')];
  expect(texts).toEqual(['1.00001', '0.25002', '0.3333']);
});
