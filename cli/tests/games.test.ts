import { execFile } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { storeFile } from '../../props/runner/store.ts';
import { PACKAGE_ROOT } from '../../sim/host/installation.ts';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

// `start` draws once in a play, so the search reaches the rare bug only in its second expedition.
const lottery = (odds) => `import { defineGame } from 'shufflekit';
export default defineGame({
  name: 'lottery',
  maxSteps: 1,
  start: (_, random) => ({ ticket: random.int(1, ${odds}), cashed: false }),
  moves: () => ['cash'],
  step: ({ ticket }) => ({ ticket, cashed: true }),
  observe: ({ cashed }) => ({ cashed }),
  invariants: {
    'no prize': ({ ticket, cashed }) => !cashed || ticket % 100 > 0,
    'no jackpot': ({ ticket, cashed }) => !cashed || ticket > 1,
  },
});`;

const finds = ({ stdout }) => JSON.parse(stdout).properties.map(({ timing, ...property }) => property);

test('any number of workers make the same finds, and the printed command goes straight to one', async () => {
  const cwd = scratch({ 'lottery.ts': lottery(8000) });
  const props = (...flags) => shufflekit(['props', 'lottery.ts', '--json', '--states', 0, ...flags], { cwd });
  const [one, three] = await Promise.all(
    [1, 3].map((workers) => props('--seed', 't1', '--runs', '60k', '--workers', workers)),
  );
  expect([one.status, finds(three)]).toEqual([1, finds(one)]);
  expect(JSON.parse(one.stdout)).not.toHaveProperty('states');
  const { runs, failure } = finds(one)[1];
  expect(runs).toBeGreaterThan(10_000);
  const [again] = finds(
    await props('--filter', 'jackpot', '--seed', failure.repeat.seed, '--runs', failure.repeat.runs, '--workers', 1),
  );
  expect(again.failure).toEqual(failure);
});

test('in vitest, the printed test and the store both fail while the bug is there', async () => {
  const cwd = scratch({ 'lottery.ts': lottery(1000), 'node_modules/.keep': '' });
  const flags = ['--filter', 'jackpot', '--seed', 1, '--store', 'kept', '--workers', 1];
  const { stdout } = await shufflekit(['props', 'lottery.ts', ...flags], { cwd });
  const stored = `import { testProps } from 'shufflekit/vitest';
    testProps(game, { runs: 1, seed: 2, states: 0, store: 'kept' });
    testProps({ known: fc.property(fc.nat(), (n) => n !== 123456) }, { store: 'kept' });
    import { fc } from 'shufflekit/props';`;
  writeFileSync(
    join(cwd, 'bug.test.ts'),
    stdout.match(/As a test:\n(.*)To repeat it/s)[1].replace(/It is kept.*/, stored),
  );
  writeFileSync(
    storeFile(join(cwd, 'kept'), 'known'),
    JSON.stringify({ format: 1, kind: 'counterexamples', examples: [{ value: '[[1],123456]' }] }),
  );
  symlinkSync(PACKAGE_ROOT, join(cwd, 'node_modules/shufflekit'));
  symlinkSync(join(PACKAGE_ROOT, 'node_modules/vitest'), join(cwd, 'node_modules/vitest'));
  const words = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json', '--maxWorkers=1'];
  const report = await promisify(execFile)(process.execPath, words, { cwd }).catch((error) => error);
  const results = JSON.parse(report.stdout).testResults[0].assertionResults;
  expect(results.map(({ title, failureMessages }) => [title, failureMessages[0]?.split('\n')[0]])).toEqual([
    ['no jackpot', 'Error: "no jackpot" failed: The invariant is false after step 1'],
    ['no prize', undefined],
    ['no jackpot', 'Error: Failed on a stored play of 1 move:'],
    ['never throws or hangs', undefined],
    ['known', 'Error: Failed on a stored counterexample:'],
  ]);
});

test('the replay of a game tells its moves', async () => {
  const cwd = scratch({ 'lottery.ts': lottery(10) });
  const { stdout } = await shufflekit(['replay', 'lottery.ts', '--seed', 1, '--trial', 0], { cwd });
  expect(stdout).toMatch(/1 {2}cash +cashed false → true/);
});

test('the example that wraps chess.js plays', async () => {
  const { results } = await documentOf(['run', 'examples/chess.ts', '--trials', 1, '--seed', 1, '--workers', 1]);
  expect(results[0].series.white[0].mean).toBe(39);
});
