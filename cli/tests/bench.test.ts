import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { benchDocumentSchema, historyDocumentSchema } from '../../bench/gate/documents.ts';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

const suite = (cases) => `import { defineBench } from 'shufflekit/bench';\nexport default defineBench({${cases}});`;
const QUICK = ['--seconds', '0.01'];

describe('bench', () => {
  test('times plain and async cases in their own unit, each apart, and adds the run to a history', async () => {
    const cwd = scratch({
      's.ts': suite(`
        Tiny: { warmupSeconds: 0.01, run: () => { globalThis.touched = true; return 1; } },
        tinySleep: {
          warmupSeconds: 0.01, unit: 'naps', unitsPerCall: 10,
          setup: async () => { console.log('chatter'); return Buffer.alloc(1e7, 1); },
          run: async (buffer: Buffer) => {
            if (globalThis.touched || buffer[0] !== 1) throw new Error('not alone, or not set up');
            await new Promise((resolve) => setTimeout(resolve, 5));
          },
          teardown: () => console.log('torn down'),
        },
        other() { throw new Error('filtered out'); }`),
    });
    const args = ['bench', 's.ts', ...QUICK, '--history', 'h.json'];
    const { stdout, stderr } = await shufflekit([...args, '--filter', 'tiny', '--json'], { cwd });
    const [tiny, sleep] = benchDocumentSchema.parse(JSON.parse(stdout)).cases;
    expect(stderr).toMatch(/chatter\ntorn down/);
    expect(tiny.timing.processes[0].callsPerSample).toBeGreaterThan(1);
    expect(sleep.timing.secondsPerCall).toBeGreaterThan(0.002);
    expect(sleep.timing.unitsPerSecond * sleep.timing.secondsPerCall).toBeCloseTo(10);
    expect(sleep.timing.peakMemoryBytes).toBeGreaterThan(1e7);

    expect((await shufflekit([...args, '--filter', 'sleep'], { cwd })).stdout).toContain('naps/s');
    const { runs } = historyDocumentSchema.parse(JSON.parse(readFileSync(join(cwd, 'h.json'), 'utf8')));
    expect(runs.map(({ cases }) => cases.map(({ name }) => name))).toEqual([['Tiny', 'tinySleep'], ['tinySleep']]);
  });

  test.each([
    ['a() { throw new Error("boom"); }', [], 3, /case "a" failed: boom\n +at .*s\.ts:2/],
    ['a: async () => { throw new Error("boom"); }', [], 3, /case "a" failed: boom/],
    ['a: () => process.exit(0)', [], 3, /case "a" ended its process/],
    ['a: () => new Promise(() => {})', ['--timeout', '1'], 3, /no answer in/],
    ['a: 1', [], 2, /s\.ts: case "a" must be a function/],
    ['sort() {}', ['--filter', 'srot'], 2, /Did you mean "sort"/],
    ['a() {}', ['--history', 'other.json'], 2, /other\.json is no history/],
  ])('fails on { %s } %j', async (cases, flags, status, message) => {
    const cwd = scratch({ 's.ts': suite(cases), 'other.json': '{ "name": "precious" }' });
    const result = await shufflekit(['bench', 's.ts', ...QUICK, ...flags], { cwd });
    expect(result.stderr).toMatch(message);
    expect(result).toMatchObject({ status, stdout: '' });
  });
});

describe('bench counts', () => {
  const counting = (nodes) =>
    suite(`['__proto__']: { setup: () => ${nodes}, run() {}, counts: (nodes) => ({ nodes }) }, uncounted() {}`);
  const args = ['bench', 'counts', 's.ts', '--baseline', 'counts.json'];

  test('stores a baseline, passes on it, and fails on a change of one', async () => {
    const cwd = scratch({ 's.ts': counting(1000) });
    expect(await shufflekit(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining('--update') });
    await documentOf([...args, '--update'], { cwd });
    const { baseline } = benchDocumentSchema.parse(await documentOf(args, { cwd }));
    expect(baseline.checks).toEqual([{ case: '__proto__', count: 'nodes', stored: 1000, actual: 1000 }]);

    writeFileSync(join(cwd, 's.ts'), counting(1001));
    const { status, stdout } = await shufflekit([...args, '--junit', 'j.xml'], { cwd });
    expect(status).toBe(1);
    expect(readFileSync(join(cwd, 'j.xml'), 'utf8')).toContain('<failure message="stored 1000, now 1001"/>');
    expect(stdout).toMatch(/nodes +1,000 +1,001 +\+1\n/);
    expect(stdout).toContain('shufflekit bench counts s.ts --baseline counts.json --update');
  });

  test("with no file it takes the project's, and none of them may be empty", async () => {
    const cwd = scratch();
    const update = () => shufflekit(['bench', 'counts', '--baseline', 'counts.json', '--update'], { cwd });
    expect(await update()).toMatchObject({ status: 2, stderr: expect.stringContaining('--built-in') });
    writeFileSync(join(cwd, 'a.bench.ts'), counting(5));
    expect(await update()).toMatchObject({ status: 0, stdout: expect.stringContaining('a.bench.ts > __proto__') });
    writeFileSync(join(cwd, 'b.bench.ts'), "import { describe } from 'vitest'; describe('none', () => {});");
    expect(await update()).toMatchObject({ status: 2, stderr: expect.stringContaining('b.bench.ts declares no case') });
  });

  test('a count that has gone fails, and a filtered update leaves other cases alone', async () => {
    const cwd = scratch({ 's.ts': counting(5), 'counts.json': '{"__proto__":{"nodes":5},"gone":{"steps":1}}' });
    expect(await shufflekit(args, { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/gone.*removed/),
    });
    await documentOf([...args, '--update', '--filter', 'proto'], { cwd });
    expect(JSON.parse(readFileSync(join(cwd, 'counts.json'), 'utf8')).gone).toEqual({ steps: 1 });
  });
});
