import { expect, test } from 'vitest';
import { bench, group, run, summary } from './mitata.ts';
import { findCases } from './rounds.ts';

test('groups and arguments name the cases, and a generator prepares each call', async () => {
  const cases = await findCases(() => {
    group('g', () =>
      summary(() => {
        bench('$size $kind', function* (state) {
          let calls = 0;
          yield { 0: () => calls++, bench: (call) => [state.get('size'), call] };
        })
          .range('size', 1, 10)
          .args('kind', ['x'])
          .gc('inner');
      }),
    );
    bench('loop', (state) => [...state]);
    return run();
  }, undefined);
  expect([...cases.keys()]).toEqual(['g > 1 x', 'g > 8 x', 'g > 10 x', 'loop']);
  const found = cases.get('g > 8 x');
  await found.setup();
  await found.beforeEach();
  await found.beforeEach();
  expect(found.run()).toEqual([8, 1]);
  expect(cases.get('loop').run).toThrow('cannot be measured');
});
