import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { compareDocumentSchema } from '../../bench/gate/documents.ts';
import { documentOf, scratch, shufflekit, start } from '../testing/shufflekit.ts';

// Each call costs what it is told to on the process's own clock, so verdicts do not depend on the machine. The real
// sleep only keeps the processor free.
const FAKE_CLOCK = `
  let nowMs = 0;
  performance.now = () => nowMs;
  const cell = new Int32Array(new SharedArrayBuffer(4));
  const costing = (ms, settings) => ({
    warmupSeconds: 0.001,
    run() { nowMs += ms; Atomics.wait(cell, 0, 0, 20); },
    ...settings,
  });`;
const suite = (cases, imports = '') => `${imports}${FAKE_CLOCK}\nexport default {${cases}};`;
const verdicts = ({ cases }) => Object.fromEntries(cases.map(({ name, verdict }) => [name, verdict]));

describe('two suite files', () => {
  test('a regression exits 1, a case may set its own threshold, and added and removed cases are listed', async () => {
    const cwd = scratch({
      'base.js': suite(`'a|b': costing(1e4), lenient: costing(1e4), old: costing(1)`),
      'head.js': suite(`'a|b': costing(15e3), lenient: costing(15e3, { threshold: 1 }), fresh: costing(1)`),
    });
    const { status, stdout } = await shufflekit(['bench', 'compare', 'base.js', 'head.js', '--json', '--out', 's.md'], {
      cwd,
    });
    const document = compareDocumentSchema.parse(JSON.parse(stdout));
    expect(status).toBe(1);
    expect(verdicts(document)).toEqual({ 'a|b': 'regressed', lenient: 'same' });
    expect(document.cases[0].ratio).toBeCloseTo(1.5, 2);
    expect(document).toMatchObject({ passed: false, added: ['fresh'], removed: ['old'], failing: ['a|b', 'old'] });
    const summary = readFileSync(join(cwd, 's.md'), 'utf8');
    expect(summary).toContain("Failed: 1 regressed, 1 same, at a threshold of 5%; 1 of base's not compared.");
    expect(summary).toMatch(/\| a\\\|b +\| \*\*regressed\*\* +\| \*\*\+50\.0%/);
  });

  test('an inconclusive case says so, and fails only under --strict', async () => {
    const turn = `import { appendFileSync, statSync } from 'node:fs';
      appendFileSync('turns', '.');
      const turn = statSync('turns').size % 5;`;
    const cwd = scratch({ 'base.js': suite('a: costing(4e4)'), 'head.js': suite('a: costing(1e4 * 2 ** turn)', turn) });
    const args = ['bench', 'compare', 'base.js', 'head.js', '--seconds', '0.1'];
    const lenient = await shufflekit(args, { cwd });
    expect(lenient).toMatchObject({ status: 0, stdout: expect.stringContaining('Inconclusive: 1 inconclusive') });
    const strict = await shufflekit([...args, '--strict'], { cwd });
    expect(strict).toMatchObject({ status: 1, stdout: expect.stringContaining('Failed: 1 inconclusive') });
  });

  test('on the real clock, twenty times the work is a regression', async () => {
    const summing = (terms) => `export default { sum: { warmupSeconds: 0.02, run() {
      let sum = 0; for (let term = 1; term < ${terms}; term++) sum += 1 / term; return sum; } } };`;
    const cwd = scratch({ 'base.js': summing(1e3), 'head.js': summing(2e4) });
    const { status } = await shufflekit(['bench', 'compare', 'base.js', 'head.js', '--seconds', '90'], { cwd });
    expect(status).toBe(1);
  });

  test.each([
    ['a() { throw new Error("boom"); }', 'case "a" of head failed: boom'],
    ['added() { throw new Error("boom"); }', 'case "added" of head failed: boom'],
  ])('fails on { %s }', async (cases, message) => {
    const cwd = scratch({ 'base.js': suite('a: costing(1)'), 'head.js': suite(cases) });
    const result = await shufflekit(['bench', 'compare', 'base.js', 'head.js'], { cwd });
    expect(result).toMatchObject({ status: 3, stderr: expect.stringContaining(message) });
  });
});

function git(cwd, ...args) {
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap((s) => ['-c', s]);
  return execFileSync('git', [...settings, ...args], { cwd, stdio: 'pipe' });
}

function commitAll(cwd) {
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']]) git(cwd, ...args);
  return cwd;
}

const repository = (files) => commitAll(scratch(files));

const snapshot = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs]);

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A zombie has ended, though nobody has collected it yet.
    return !existsSync('/proc') || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

describe('--base', () => {
  test('builds each side in a subfolder, takes unsaved work as head, and leaves no trace', async () => {
    const root = repository({
      '.gitignore': 'built.js',
      'app/package.json': JSON.stringify({ type: 'module', scripts: { build: 'cp cost.js built.js' } }),
      'app/cost.js': 'export default 1e4;',
      'app/built.js': 'export default 1e4;',
      'app/s.js': suite('a: costing(cost)', `import cost from './built.js';`),
    });
    writeFileSync(join(root, 'app/cost.js'), 'export default 2e4;');
    const [before, TMPDIR] = [snapshot(root), scratch()];
    const result = await shufflekit(['bench', 'compare', '--base', 'HEAD', 's.js', '--json'], {
      cwd: join(root, 'app'),
      env: { TMPDIR, NODE_DISABLE_COMPILE_CACHE: '1' },
    });
    expect(JSON.parse(result.stdout)).toMatchObject({ head: { dirty: true }, cases: [{ verdict: 'regressed' }] });
    expect(result.status).toBe(1);
    expect(snapshot(root)).toEqual(before);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  test("a suite that base lacks runs on base's code, with base's own copy of shufflekit", async () => {
    const manifest = {
      name: 'shufflekit',
      type: 'module',
      exports: { '.': './e.js', './package.json': './package.json' },
    };
    const cwd = repository({ 'package.json': JSON.stringify(manifest), 'e.js': 'export default { cost: 2e4 };' });
    writeFileSync(join(cwd, 'e.js'), 'export default { cost: 1e4, novel() {} };');
    mkdirSync(join(cwd, 'bench'));
    const cases = 'a: costing(engine.cost), b: costing(1, { setup: () => engine.novel() })';
    writeFileSync(join(cwd, 'bench/s.js'), suite(cases, `import engine from 'shufflekit';`));
    const document = await documentOf(['bench', 'compare', '--base', 'HEAD', 'bench/s.js'], { cwd });
    expect(document).toMatchObject({ base: { borrowedSuite: true }, cases: [{ verdict: 'improved' }], added: ['b'] });
  });

  test('a changed fixture is pointed out, and --suite head runs it on both sides', async () => {
    const cwd = repository({
      'cost.js': 'export default 1e4;',
      'bench/size.json': '1',
      'bench/a.bench.js': suite(
        'a: costing(cost * size)',
        `import cost from '../cost.js'; import size from './size.json';`,
      ),
      'bench/gone.bench.js': suite('a: costing(1)'),
    });
    writeFileSync(join(cwd, 'bench/size.json'), '3');
    writeFileSync(join(cwd, 'cost.js'), 'export default 2e4;');
    rmSync(join(cwd, 'bench/gone.bench.js'));
    const fixtures = ['--suite-files', 'bench/*.json'];
    const compare = async (...flags) =>
      JSON.parse(
        (await shufflekit(['bench', 'compare', '--base', 'HEAD', 'bench', '--json', ...fixtures, ...flags], { cwd }))
          .stdout,
      );
    expect(await compare()).toMatchObject({
      cases: [{ name: 'bench/a.bench.js > a', ratio: expect.closeTo(6) }],
      removed: ['bench/gone.bench.js > a'],
      differingFiles: ['bench/size.json'],
    });
    expect(await compare('--suite', 'head')).toMatchObject({
      cases: [{ ratio: expect.closeTo(2) }],
      borrowedFiles: ['bench/size.json'],
      differingFiles: [],
    });
  });

  test("a slowdown cannot hide behind a new export, a helper's name, a move or a lost case", async () => {
    const importing = (path, names = 'cost') => `import { ${names} } from './${path}';`;
    const costs = (ms) => `export const cost = ${ms};`;
    const cwd = repository({
      'lib.js': costs(1e4),
      'perf/helper.js': costs(1e4),
      'old.js': costs(1e4),
      'export.bench.js': suite('a: costing(cost)', importing('lib.js')),
      'helper.bench.js': suite('a: costing(cost), lost: costing(1)', importing('perf/helper.js')),
      'moved.bench.js': suite('a: costing(cost)', importing('old.js')),
    });
    rmSync(join(cwd, 'old.js'));
    const changes = {
      'lib.js': `${costs(2e4)} export const extra = 1;`,
      'perf/helper.js': costs(2e4),
      'new.js': costs(2e4),
      'size.js': 'export const size = 3;',
      'export.bench.js': suite('a: costing(cost), b: costing(extra)', importing('lib.js', 'cost, extra')),
      'helper.bench.js': suite('a: costing(cost * size)', importing('perf/helper.js') + importing('size.js', 'size')),
      'moved.bench.js': suite('a: costing(cost)', importing('new.js')),
    };
    for (const [path, text] of Object.entries(changes)) writeFileSync(join(cwd, path), text);
    const args = ['bench', 'compare', '--base', 'HEAD', '--suite', 'head', '--json', '--junit', 'j.xml'];
    const { status, stdout } = await shufflekit(args, { cwd });
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      cases: Array(3).fill({ verdict: 'regressed', ratio: expect.closeTo(2) }),
      added: ['export.bench.js > b'],
      removed: ['helper.bench.js > lost'],
      unshared: ['export.bench.js > a', 'moved.bench.js > a'],
      borrowedFiles: ['helper.bench.js', 'size.js'],
    });
    expect(readFileSync(join(cwd, 'j.xml'), 'utf8')).toMatch(/tests="5" failures="4".* skipped="1"/);
  });

  test('base is the merge base, and only the commits since then can accept', async () => {
    const cwd = repository({
      'a.bench.js': suite('kept: costing(1e4)'),
      'b.bench.js': suite('gone: costing(1)'),
      'c.bench.js': 'throw new Error("boom");',
    });
    git(cwd, 'commit', '--allow-empty', '-m', 'Earlier\n\nBench-Accept: c.bench');
    git(cwd, 'branch', 'change');
    writeFileSync(join(cwd, 'a.bench.js'), suite('kept: costing(5e3)'));
    git(cwd, 'commit', '-am', 'Faster');
    git(cwd, 'tag', 'trunk');
    git(cwd, 'checkout', 'change');
    git(cwd, 'rm', 'b.bench.js');
    writeFileSync(join(cwd, 'c.bench.js'), suite('mended: costing(1)'));
    git(cwd, 'commit', '-am', 'Drop one\n\nBench-Accept: gone');
    const args = ['bench', 'compare', '--base', 'trunk'];
    expect(await shufflekit(args, { cwd })).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/boom\n.*Bench-Accept: c.bench.js/),
    });
    expect(await documentOf([...args, '--accept', 'c.bench'], { cwd })).toMatchObject({
      outcome: 'accepted',
      accepted: ['b.bench.js > gone', 'c.bench.js'],
      cases: [{ verdict: 'same', identical: true }],
    });
  });

  test('a build can ask git for its commit and tag', async () => {
    const cwd = repository({ 's.js': suite('a: costing(1)') });
    git(cwd, 'tag', '-a', 'v1', '-m', 'One');
    git(cwd, 'commit', '--allow-empty', '-m', 'Second');
    const env = { LOG: join(scratch(), 'log'), GIT_DEFAULT_HASH: 'sha256' };
    const prepare = 'git rev-parse HEAD >>"$LOG" && test "$(git describe --dirty)" != v1';
    await shufflekit(['bench', 'compare', '--base', 'v1', 's.js', '--prepare', prepare], { cwd, env });
    expect(readFileSync(env.LOG, 'utf8')).toBe(String(git(cwd, 'rev-parse', 'HEAD', 'HEAD~1')));
  });

  test('code that moved with its suite is not compared with itself', async () => {
    const timing = (path) => suite('a: costing(cost)', `import { cost } from './${path}';`);
    const cwd = repository({ 'old.js': 'export const cost = 1e4;', 'old.bench.js': timing('old.js') });
    git(cwd, 'rm', 'old.js', 'old.bench.js');
    writeFileSync(join(cwd, 'new.js'), 'export const cost = 1e5;');
    writeFileSync(join(cwd, 'new.bench.js'), timing('new.js'));
    const result = await shufflekit(['bench', 'compare', '--base', 'HEAD', 'new.bench.js', '--json'], { cwd });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('new.js may be the code under test') });
    expect(JSON.parse(result.stdout)).toMatchObject({ outcome: 'failed', cases: [], added: ['a'] });
  });

  test('sides that share no case fail', async () => {
    const cwd = repository({ 's.js': suite('a: costing(1e4)') });
    writeFileSync(join(cwd, 's.js'), suite('b: costing(1e4)'));
    const result = await shufflekit(['bench', 'compare', '--base', 'HEAD', 's.js'], { cwd });
    expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining('Failed: base and head share no case') });
  });

  test('errors name files by their side and their place in the repository', async () => {
    const cwd = repository({ 'app/s.js': 'throw new Error("boom");' });
    const failure = async () => (await shufflekit(['bench', 'compare', '--base', 'HEAD', 'app/s.js'], { cwd })).stderr;
    expect(await failure()).toMatch(/^error: head:app\/s.js threw while loading: boom\n.*[ (]head:app\/s.js:1/);
    writeFileSync(join(cwd, 'app/s.js'), 'export default (;');
    expect(await failure()).toMatch(/^error: head:app\/s.js:1:/);
  });

  test("base is not installed if head's suite does not load", async () => {
    const cwd = repository({ 's.js': 'throw new Error("boom");' });
    const { stderr } = await shufflekit(['bench', 'compare', '--base', 'HEAD', 's.js', '--prepare', 'true'], { cwd });
    expect(stderr).toMatch(/^Preparing head: true\nerror: .*boom/);
  });

  test('a tarball beside the repository is there for the install', async () => {
    const outer = scratch({
      'tools.tgz': 'packed',
      'app/package.json': JSON.stringify({ dependencies: { tools: 'file:../tools.tgz' } }),
      'app/s.js': suite('a: costing(1)'),
    });
    const cwd = join(outer, 'app');
    commitAll(cwd);
    const args = ['bench', 'compare', '--base', 'HEAD', 's.js', '--prepare', 'cat ../tools.tgz; false'];
    expect((await shufflekit(args, { cwd })).stderr).toMatch(/\n +packed/);
  });

  test('an unknown ref, a shallow clone and a failed build get advice', async () => {
    const cwd = repository({ 's.js': suite('a: costing(1)') });
    const failure = (cwd, ...flags) => shufflekit(['bench', 'compare', 's.js', '--base', ...flags], { cwd });
    expect(await failure(cwd, 'nowhere')).toMatchObject({ status: 2, stderr: expect.stringContaining('git fetch') });
    const broken = await failure(cwd, 'HEAD', '--prepare', 'echo $((6 * 7)); false');
    expect(broken).toMatchObject({ status: 3, stderr: expect.stringMatching(/--prepare.*\n +42/) });

    git(cwd, 'commit', '--allow-empty', '-m', 'Second');
    const shallow = scratch();
    git(shallow, 'clone', '--depth', '1', `file://${cwd}`, '.');
    expect(await failure(shallow, 'HEAD~1')).toMatchObject({ status: 2, stderr: expect.stringContaining('shallow') });
    git(cwd, 'tag', 'first', 'HEAD~1');
    git(shallow, 'fetch', '--depth', '1', 'origin', 'tag', 'first');
    expect((await failure(shallow, 'first')).stderr).toMatch(/no merge base.*git fetch --unshallow/);
  });

  test.each([
    ['the build', ['--prepare', 'sleep 600 & echo $! >"$PID_FILE"; wait']],
    ['a case', []],
  ])('Ctrl-C during %s ends its processes and removes the checkouts', async (_, flags) => {
    const hang = `import { writeFileSync } from 'node:fs';
      export default { a() { writeFileSync(process.env.PID_FILE, process.pid + '\\n'); for (;;); } };`;
    const env = { TMPDIR: scratch(), PID_FILE: join(scratch(), 'pid') };
    const args = ['bench', 'compare', '--base', 'HEAD', 's.js', ...flags];
    const { child, ended } = start(args, { cwd: repository({ 's.js': hang }), env });
    const readPid = () => Number(/^(\d+)\n/.exec(readFileSync(env.PID_FILE, 'utf8'))[1]);
    const pid = await vi.waitFor(readPid, { timeout: 60_000 });
    child.kill('SIGINT');
    expect((await ended).status).toBe(130);
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), { timeout: 60_000 });
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });
});
