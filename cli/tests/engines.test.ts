import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

test.each(['lua/catch.ts', 'process/ogre.ts'])('the example %s plays to its end', async (name) => {
  const { results } = await documentOf(['run', `examples/${name}`, '--trials', 1, '--workers', 1]);
  expect(results[0].counts.end.over).toBe(1);
});

test('a play that is stuck is closed at the timeout, and a named import of crypto follows the seed', async () => {
  const cwd = scratch({
    'stuck.ts': `import { randomInt } from 'node:crypto';
    import { appendFileSync } from 'node:fs';
    import { defineGame } from 'shufflekit';
    export default defineGame({
      name: 'stuck',
      start: () => ({ id: randomInt(1e9) }),
      step: () => new Promise(() => {}),
      close: async ({ id }) => appendFileSync('closed', id + ' '),
    });`,
  });
  const words = ['replay', 'stuck.ts', '--seed', 1, '--trial', 0, '--timeout', 1];
  const endings = await Promise.all([shufflekit(words, { cwd }), shufflekit(words, { cwd })]);
  expect(endings.map(({ status }) => status)).toEqual([3, 3]);
  expect(readFileSync(join(cwd, 'closed'), 'utf8')).toMatch(/^(\d+) \1 $/);
});
