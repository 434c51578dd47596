import { expect, test } from 'vitest';
import { parseRules } from '../variants/rules.ts';
import { judgeLines } from './showdown-file.ts';

test('too many hands are refused before the first is judged', () => {
  const text = `Ah Ah Ah Ah Ah\n${'AhKh vs QsQd vs 2h2s vs 3h3s vs 4h4s on 2c7d9hTsJs\n'.repeat(100_000)}`;
  expect(() => judgeLines(text, parseRules(), 'holdem')).toThrow('line 100001: a file holds at most 500,000 hands');
});
