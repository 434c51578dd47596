import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, shufflekit } from '../testing/shufflekit.ts';

test('a suite gets the file of a package that Node would pick, however it asks', async () => {
  const cwd = scratch({
    'node_modules/dual/package.json': '{ "exports": { "module-sync": "./sync.mjs", "default": "./other.cjs" } }',
    'node_modules/dual/sync.mjs': 'export const size = 1;',
    'node_modules/dual/other.cjs': 'exports.size = 2;',
    'a.bench.mjs': `import { size } from 'dual';
      const late = await import(['du', 'al'].join(''));
      const folder = Number(import.meta.resolve('./node_modules/').endsWith('/node_modules/'));
      export default { a: { run() {}, counts: () => ({ size, late: late.size, folder }) } };`,
  });
  const { status } = await shufflekit(['bench', 'counts', '--baseline', 'counts.json', '--update'], { cwd });
  expect(status).toBe(0);
  const baseline = JSON.stringify(JSON.parse(readFileSync(join(cwd, 'counts.json'), 'utf8')));
  for (const name of ['size', 'late', 'folder']) expect(baseline).toContain(`"${name}":1`);
});
