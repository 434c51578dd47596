import { expect, test } from 'vitest';
import { outlineToTerminal } from '../render/terminal.ts';
import { historyOutline } from './history.ts';

const run = (day, cpu, rates) => ({
  commit: String(day).repeat(40),
  cases: Object.entries(rates).map(([name, unitsPerSecond]) => ({ name, unit: 'hands', timing: { unitsPerSecond } })),
  environment: { cpu, node: '20', date: `2025-03-0${day}T10:00:00.000Z` },
});

test('shows the trend of each case, and warns of mixed machines', () => {
  const runs = [run(1, 'a', { deal: 100, old: 5 }), run(2, 'a', { deal: 200 }), run(3, 'b', { deal: 150, wilds: 7 })];
  const text = outlineToTerminal(historyOutline({ runs }));
  expect(text).toContain('3 runs, from 2025-03-01 (1111111) to 2025-03-03 (3333333).');
  expect(text).toMatch(/deal +150 hands\/s +\+33.3% +-33.3% +▁█▅ +3/);
  expect(text).toMatch(/wilds +7 hands\/s +█ +1/);
  expect(text).toContain('Not in the latest run: old, last run on 2025-03-01 (1111111).');
  expect(text).not.toContain(' 5 hands/s');
  expect(text).toContain('mix 2 processors');
});
