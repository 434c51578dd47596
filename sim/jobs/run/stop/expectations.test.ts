import { expect, test } from 'vitest';
import { judgeExpectations, parseExpectation } from './expectations.ts';

test.each(['won>0.1', 'won>0.9'])('an interval in doubt neither passes nor fails %s', (text) => {
  const won = { mean: 0.5, low: 0.4, high: 0.6, doubt: 'The tail is heavy.' };
  const [judged] = judgeExpectations([parseExpectation(text)], [{ metrics: { won } }]);
  expect(judged).toMatchObject({ verdict: 'inconclusive', doubt: won.doubt });
});
