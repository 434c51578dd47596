import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, shufflekit } from '../cli/testing/shufflekit.ts';

const TESTS = `import fc from 'fast-check';
import { expect, TestRunner, test } from 'vitest';
const { BUG, ONLY_STORED } = process.env;
// Never generated in the second run, so only the store can bring it back.
const number = ONLY_STORED ? fc.nat(5) : fc.nat();
test('drained', () => fc.assert(fc.property(number.map((n) => [n]), (list) => list.pop() < 77 || !BUG), { examples: [[[1]]] }));
for (const limit of [88, Infinity]) {
  test.concurrent('twin (with seed=' + Math.random() + ')', async () => {
    await null;
    await fc.assert(fc.asyncProperty(limit === 88 ? number : fc.string(), async (it) => limit === 88 ? it < 88 || !BUG : typeof it === 'string'));
  });
}
test('callable', () => fc.assert(fc.property(fc.noBias(fc.func(fc.nat())), (f) => f() % 500 !== 7 || !BUG), { numRuns: ONLY_STORED ? 1 : 1e5 }));
// As test.prop does, this calls the hooks again for every input.
test('hooked', (context) => fc.assert(fc.property(number, (n) => n < 99 || !BUG).beforeEach(() => {
  for (const hook of TestRunner.getSuiteHooks(context.task.file).beforeEach) hook(context, context.task.file);
})));
test('counted', () => {
  let runs = 0;
  fc.assert(fc.property(fc.nat(), () => void runs++));
  expect(runs).toBe(Number(process.env.SHUFFLEKIT_RUNS ?? 100));
});`;

test("a project's own fast-check tests store their failures, try them first, and soak", async () => {
  const cwd = scratch({
    'a.test.js': TESTS,
    'vitest.config.mjs': "export default { test: { setupFiles: ['shufflekit/vitest/setup'] } };",
  });
  mkdirSync(join(cwd, 'node_modules'));
  cpSync('node_modules/fast-check-3', join(cwd, 'node_modules/fast-check'), { recursive: true });
  symlinkSync(realpathSync('node_modules/vitest'), join(cwd, 'node_modules/vitest'));
  symlinkSync(resolve('.'), join(cwd, 'node_modules/shufflekit'));
  async function failuresWith(env) {
    const words = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json', '--outputFile=out.json'];
    await new Promise((done) =>
      execFile(process.execPath, words, { cwd, env: { PATH: process.env.PATH, ...env } }, done),
    );
    const results = JSON.parse(readFileSync(join(cwd, 'out.json'), 'utf8')).testResults[0].assertionResults;
    expect(results).toHaveLength(6);
    return results.map(({ failureMessages }) => failureMessages.join());
  }
  const failures = [
    'Counterexample: [[77]]',
    'Counterexample: [88]',
    '',
    'Counterexample',
    'Counterexample: [99]',
    '',
  ].map((text) => text && expect.stringContaining(text));
  expect(await failuresWith({ BUG: '1' })).toEqual(failures);
  expect(readdirSync(join(cwd, 'counterexamples/a.test.js'))).toHaveLength(4);
  expect(await failuresWith({ BUG: '1', ONLY_STORED: '1', SHUFFLEKIT_RUNS: '250' })).toEqual(failures);
  expect(await shufflekit(['props', 'a.test.js'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('shufflekit/vitest/setup'),
  });
});
