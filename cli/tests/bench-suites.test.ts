import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withCase } from '../../bench/gate/measure/start-case.ts';
import { openSuite } from '../../bench/gate/suites/open-suite.ts';
import { checkCounts, runBench } from '../../bench/index.ts';
import { scratch, shufflekit } from '../testing/shufflekit.ts';

test('several files share one baseline, with what --define and --setup give them', async () => {
  const counting = `import { config } from './config.ts';
    export default { a: { run() {}, counts: () => ({ size: config.size, mode: MODE.length, depth: DEPTH }) } };`;
  const cwd = scratch({
    'package.json': '{ "sideEffects": false }',
    'b/config.ts': 'export const config = { size: 1 };',
    'setup.ts': "import { config } from './b/config.ts'; config.size = 7;",
    'b/one.bench.ts': counting,
    'b/two.bench.ts': counting,
    'b/skipped.bench.ts': "import { bench } from 'vitest'; bench.skip('a', () => {});",
  });
  const flags = ['--define', 'MODE=fast', '--define', 'DEPTH=3', '--setup', 'setup.ts', '--update'];
  expect(await shufflekit(['bench', 'counts', 'b', '--baseline', 'c.json', ...flags], { cwd })).toMatchObject({
    status: 0,
  });
  const counts = { size: 7, mode: 4, depth: 3 };
  expect(JSON.parse(readFileSync(join(cwd, 'c.json'), 'utf8'))).toEqual({
    'b/one.bench.ts > a': counts,
    'b/two.bench.ts > a': counts,
  });
});

test.each([
  ["import { add } from 'benny';", {}, /written for benny.*\n.*defineBench/],
  ["const Benchmark = require('benchmark');", {}, /written for benchmark/],
  ["import { bench } from 'vitest'; bench.todo('a');", {}, /nothing to run/],
  ["import { expect } from 'vitest';", { define: { 'a b': '1' } }, /--define takes a name/],
])('%s is refused', async (source, options, message) => {
  const folder = scratch({ 's.js': source });
  const request = { file: join(folder, 's.js'), baseline: join(folder, 'c.json'), update: true, ...options };
  await expect(checkCounts(request)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

const SETTINGS = { timeoutSeconds: 60 };

async function open(files, name, config = true) {
  const folder = scratch(files);
  const source = { path: join(folder, name), prefix: '', folder };
  const { cases } = await openSuite(source, { setup: [], define: {}, config }, SETTINGS);
  return { cases, names: cases.map(({ name }) => name), read: (file) => readFileSync(join(folder, file), 'utf8') };
}

test("a CommonJS project's configuration gives aliases, defines, virtual modules, globals and setup files", async () => {
  const files = {
    'package.json': '{ "type": "commonjs" }',
    'vitest.config.mjs': `import { resolve } from 'node:path';
      export default {
        define: { SIZE: 3 },
        resolve: { alias: { lib: resolve('src/lib.ts'), old: 'new' } },
        plugins: [{ name: 'v', resolveId: (id) => (id === 'virtual:v' ? '\\0v' : null), load: (id) => (id === '\\0v' ? 'export default 4' : null) }],
        test: { alias: { '@': resolve('src') }, setupFiles: 'setup.ts', globals: true, env: { COLOUR: 'red' } },
      };`,
    'node_modules/lib/index.js': "exports.state = { from: 'installed' };",
    'node_modules/new/index.js': "exports.age = 'new';",
    'src/lib.ts': "export const state = { from: 'source' };",
    'setup.ts': "import { state } from '@/lib'; expect.extend({}); state.from += ', set up';",
    'a.bench.ts': `import { bench } from 'vitest'; import { state } from 'lib'; import { age } from 'old'; import v from 'virtual:v';
      bench([state.from, age, SIZE, v, import.meta.env.COLOUR, process.env.COLOUR].join(' '), () => {});`,
  };
  expect((await open(files, 'a.bench.ts')).names).toEqual(['source, set up new 3 4 red red']);
});

test('a configuration that does not load is an error, unless it is left out', async () => {
  const files = { 'vite.config.mjs': "throw new Error('boom');", 'a.js': "require('vitest').bench('a', () => {});" };
  await expect(open(files, 'a.js')).rejects.toThrow(/vite.config.mjs failed: boom.*--no-config/);
  expect((await open(files, 'a.js', false)).names).toEqual(['a']);
});

test.each([
  ['await bench.run()', 'call 1 closed'],
  ['bench.runSync()', 'call 1 '],
])('a script is held at the `%s` of its case, and saves no blank results', async (run, log) => {
  const script = `const { Bench } = require('tinybench'); const fs = require('fs');
    const log = (text) => fs.writeSync(fs.openSync('log', 'a'), text);
    let size, wasCalled;
    (async () => {
      await new Promise((resolve) => setTimeout(resolve, 5));
      for (size of [0, 1, 2]) {
        const bench = new Bench({ name: 'size ' + size }).add('a', () => { wasCalled = log('call ' + size + ' '); });
        ${run};
        fs.writeFileSync('results', bench.tasks[0].result.latency.mean.toFixed(2) + ' ms');
      }
      if (wasCalled) log('closed');
      process.exit(0);
    })();`;
  const { cases, names, read } = await open({ 's.cjs': script, results: 'real' }, 's.cjs');
  expect(names).toEqual(['size 0 > a', 'size 1 > a', 'size 2 > a']);
  await withCase(cases[1], SETTINGS, (child) => child.ask('prepareToMark'));
  expect([read('log'), read('results')]).toEqual([log, 'real']);
});

const SPIN = 'const spin = (steps, x) => { while (steps--) x = Math.imul(x, 31) + steps | 0; return x; };';

test('beforeEach readies every call, and neither its time nor its memory counts', async () => {
  const folder = scratch({
    's.js': `let nowMs = 0;
      performance.now = () => nowMs;
      export default { a: {
        warmupSeconds: 0.05,
        setup: () => ({ inputs: [] }),
        beforeEach(state) { nowMs += 9; state.inputs.push(new Uint8Array(1e6)); },
        run(state) { nowMs += 1; return new Uint8Array(state.inputs.pop().length / 10); },
      } };`,
  });
  const [{ timing, bytesPerCall, looksEmpty }] = (await runBench({ file: join(folder, 's.js'), seconds: 0.1 })).cases;
  expect(timing.processes.map(({ p50Seconds }) => p50Seconds)).toEqual(Array(5).fill(expect.closeTo(0.001, 3)));
  expect(bytesPerCall / 1e5).toBeCloseTo(1, 1);
  expect(looksEmpty).toBeUndefined();
});

test('without valgrind, counting says how to install it', async () => {
  const result = await shufflekit(['bench', '--measure', 'instructions'], { env: { PATH: scratch() } });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('apt-get install valgrind') });
});

const lacksValgrind = Boolean(spawnSync('valgrind', ['--version']).error) && !process.env.SHUFFLEKIT_NO_SKIPS;

test.skipIf(lacksValgrind)(
  'a count of instructions holds the call, and no start-up, warm-up or preparation',
  async () => {
    const folder = scratch({
      's.js': `${SPIN} export default { a: { warmupSeconds: 0.01, beforeEach: () => spin(1e6, 1), run: () => spin(1e4, 2) } };`,
    });
    const [{ instructions }] = (await runBench({ file: join(folder, 's.js'), measure: 'instructions', seconds: 1 }))
      .cases;
    // A step multiplies, adds, counts down and branches; V8 adds a few checks.
    expect(instructions.perCall / 1e4).toBeGreaterThan(4);
    expect(instructions.perCall / 1e4).toBeLessThan(30);
  },
);
