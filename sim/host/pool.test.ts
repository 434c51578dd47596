import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { documentOf, scratch, shufflekit } from '../../cli/testing/shufflekit.ts';

/** Threads of `service` die at their first task: the first to get one, or with ALWAYS every one. */
const saboteur = (service) => `const { parentPort, workerData } = require('node:worker_threads');
if (String(workerData).endsWith('${service}')) {
  const { postMessage } = parentPort;
  parentPort.postMessage = (message) => {
    if (process.env.ALWAYS || !require('node:fs').existsSync('died')) {
      require('node:fs').writeFileSync('died', '');
      process.exit(9);
    }
    postMessage.call(parentPort, message);
  };
}`;
const DICE = `export default { name: 'dice', trial: (_, random) => ({ sum: random.int(1, 6) + random.int(1, 6) }) };`;

const sabotaged = (service, env) => ({
  cwd: scratch({ 'die.cjs': saboteur(service), 'dice.ts': DICE }),
  env: { NODE_OPTIONS: '--require ./die.cjs', ...env },
});

test('an exact run outlives a thread that dies', async () => {
  const place = sabotaged('path-tasks.js');
  const { results } = await documentOf(['run', 'dice.ts', '--exact', '--workers', 2], place);
  expect(existsSync(join(place.cwd, 'died'))).toBe(true);
  expect(results[0].trials).toBe(36);
  expect(results[0].metrics.sum.mean).toBeCloseTo(7, 12);
});

test('equity outlives a thread that dies, and counts its slice once', async () => {
  const place = sabotaged('equity.js');
  const command = ['equity', 'AhKh vs random', '--trials', '40M', '--seed', 1, '--workers'];
  const withDeath = await documentOf([...command, 2], place);
  expect(existsSync(join(place.cwd, 'died'))).toBe(true);
  expect(withDeath.players).toEqual((await documentOf([...command, 1])).players);
});

test('a task that kills every thread ends an exact run with status 3', async () => {
  const place = sabotaged('path-tasks.js', { ALWAYS: '1' });
  const { status, stderr } = await shufflekit(['run', 'dice.ts', '--exact', '--workers', 1], place);
  expect([status, stderr]).toEqual([3, expect.stringContaining('a path of dice failed: its worker died 3 times')]);
});
