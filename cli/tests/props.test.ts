import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkProps, propsFile } from '../testing/props-file.ts';
import { documentOf, scratch, shufflekit, start } from '../testing/shufflekit.ts';

const folderWith = (body) => scratch({ 'a.ts': propsFile(body) });
const untimed = ({ properties }) => properties.map(({ timing, ...rest }) => rest);

test('the catalogue runs through a filter, and the example passes', async () => {
  const { properties } = await documentOf(['props', '--built-in', '--filter', 'RPG:', '--runs', '250']);
  expect(properties.map(({ status, runs }) => [status, runs])).toEqual(Array(4).fill(['passed', 250]));
  expect((await documentOf(['props', 'examples/inventory.props.ts'])).passed).toBe(3);
});

test('failures are shrunk and exit 1, with one result on any number of workers', async () => {
  const cwd = folderWith(`
    small: fc.property(fc.nat(), (n) => { console.log('noise'); process.stdout.write('noise'); return n < 100; }),
    rare: fc.property(fc.noBias(fc.nat()), (n) => n % 3000 !== 7),
    later: fc.asyncProperty(fc.string(), async (text) => { if (text.length > 1) throw new Error('too long'); }),
    choosy: fc.property(fc.nat(), (n) => { fc.pre(n % 2 === 0); }),`);
  const flags = ['--seed', 'x', '--runs', '20050'];
  const one = await checkProps(cwd, ...flags);
  expect(one).toMatchObject({
    status: 1,
    small: { status: 'failed', counterexample: '100' },
    rare: { status: 'failed' },
    later: { failure: { message: 'too long', frames: [expect.stringContaining('a.ts:5')] } },
    choosy: { status: 'passed', runs: 20_050, counterexample: null },
  });
  expect(untimed((await checkProps(cwd, ...flags, '--workers', 3)).document)).toEqual(untimed(one.document));
});

test('the printed command repeats a failure from deep in a soak', async () => {
  const cwd = folderWith(`"it's $rare\\t": fc.property(fc.noBias(fc.nat()), (n) => n % 5000 !== 7)`);
  const { stdout, stderr } = await shufflekit(['props', 'a.ts', '--seconds', 600, '--seed', 'x'], { cwd });
  const command = /^ {2}shufflekit (props .*--seed x\/\d+ .*)$/m.exec(stdout)[1];
  expect(stderr).toContain(command);
  const words = execFileSync('bash', ['-c', `printf '%s\\0' ${command}`], { encoding: 'utf8' }).split('\0');
  const [again] = (await checkProps(cwd, ...words.slice(2, -1))).document.properties;
  expect(again.runs).toBeLessThanOrEqual(100);
  expect(stdout).toContain(`:\n  ${again.counterexample}\n`);
});

test('a soak ends, and a slow property starves no other', async () => {
  const cwd = folderWith(`
    slow: fc.asyncProperty(fc.nat(), () => new Promise((resolve) => setTimeout(resolve, 400))),
    quick: fc.property(fc.nat(), () => true),`);
  const { status, slow, quick } = await checkProps(cwd, '--seconds', 1.5);
  expect(status).toBe(0);
  expect(slow.runs).toBeLessThan(6);
  expect(Math.min(slow.runs, quick.runs)).toBeGreaterThan(0);
});

test('each way of hanging or crashing is reported by name, and the others finish', async () => {
  const cwd = folderWith(`
    loop: fc.property(fc.constant(41), () => { for (;;); }),
    promise: fc.asyncProperty(fc.nat(), () => new Promise(() => {})),
    generator: fc.property(fc.nat().filter(() => false), () => true),
    shrinker: fc.property(fc.noBias(fc.nat()), (n) => { while (n === 0); return false; }),
    exit: fc.property(fc.nat(), () => process.exit(0)),
    stray: fc.property(fc.nat(), () => { Promise.reject(new Error('stray')); }),
    thrower: fc.property(fc.nat().map(() => { throw new Error('no input'); }), () => true),
    refuser: fc.property(fc.nat(), () => { fc.pre(false); }),
    patient: fc.asyncProperty(fc.nat(), () => new Promise((resolve) => setTimeout(resolve, 15))),`);
  const failure = (reason, text) => ({ failure: { reason, message: expect.stringContaining(text) } });
  expect(await checkProps(cwd, '--timeout', 1, '--workers', 2)).toMatchObject({
    status: 1,
    loop: { ...failure('hung', 'checking'), counterexample: '41' },
    promise: failure('hung', 'checking'),
    generator: failure('hung', 'generating'),
    shrinker: { ...failure('falsified', 'shrinking'), counterexample: expect.stringMatching(/^[1-9]\d*$/) },
    exit: failure('crashed', 'thread ended'),
    stray: failure('crashed', 'stray'),
    thrower: failure('crashed', 'its arbitrary threw: no input'),
    refuser: failure('skipped', 'fc.pre'),
    patient: { status: 'passed', runs: 100 },
  });
});

test('stored values are tried first, after the arbitrary has changed and after the bug is gone', async () => {
  const odd = '[2n ** 70n, NaN, new Map([["k", -0]]), undefined]';
  const cwd = folderWith(`
    odd: fc.property(fc.constant(${odd}), () => false),
    drained: fc.property(fc.nat().map(() => [1, 2]), (list) => list.splice(0).length === 0),
    callable: fc.property(fc.func(fc.nat()), (f) => f() < 0),`);
  const first = await checkProps(cwd, '--store', 'kept');
  expect(first.drained.counterexample).toBe('[1, 2]');
  const rewrite = (isFine) =>
    writeFileSync(
      join(cwd, 'a.ts'),
      propsFile(`
      odd: fc.property(fc.constant(0), (it) => ${isFine} || !require('node:util').isDeepStrictEqual(it, ${odd})),
      drained: fc.property(fc.constant([]), (list) => ${isFine} || list.length === 0),
      callable: fc.property(fc.func(fc.nat()), (f) => ${isFine} || f() < 0),`),
    );

  rewrite(false);
  const second = await checkProps(cwd, '--store', 'kept');
  for (const name of ['odd', 'drained', 'callable']) {
    expect(second[name]).toMatchObject({ counterexample: first[name].counterexample, failure: { fromStore: true } });
  }
  rewrite(true);
  expect(await checkProps(cwd, '--store', 'kept')).toMatchObject({ status: 0, odd: { storedRuns: 1, runs: 100 } });
  expect(readdirSync(join(cwd, 'kept'))).toHaveLength(3);
});

test('an error in work that was not awaited fails its property, and a flaky input is not stored', async () => {
  const cwd = scratch({
    'a.ts': propsFile(
      `chained: fc.asyncProperty(fc.scheduler(), fc.nat(50), async (s, n) => {
        s.schedule(Promise.resolve(n)).then(refuseOver30);
        await s.waitAll();
      }),
      timer: fc.property(fc.nat(50), (n) => void setTimeout(refuseOver30, 20, n)),
      last: fc.property(fc.constant(31), (n) => void (++checks === 100 && setTimeout(refuseOver30, 50, n))),
      once: fc.property(fc.array(fc.nat()), () => ++calls !== 7),
      sound: fc.property(fc.nat(), () => void setTimeout(() => {}, 60_000)),`,
      'let [calls, checks] = [0, 0]; function refuseOver30(n) { if (n > 30) throw new Error("too big: " + n); }',
    ),
  });
  const failure = { reason: 'crashed', message: expect.stringContaining('too big: 31') };
  expect(await checkProps(cwd, '--seed', 1, '--store', 'kept')).toMatchObject({
    status: 1,
    chained: { failure, counterexample: expect.stringMatching(/\n31$/) },
    timer: { failure, counterexample: '31' },
    last: { failure: { ...failure, reason: 'flaky' }, counterexample: '31' },
    once: { status: 'failed', failure: { reason: 'flaky' } },
    sound: { status: 'passed' },
  });
  expect(readdirSync(join(cwd, 'kept')).map((name) => name.split('-')[0])).toEqual(['chained', 'timer']);
});

/** Soaks a folder's files, and sends the signal once one of them prints `now`. */
async function interrupted(signal, files, ...words) {
  const cwd = scratch(files);
  const flags = ['--seconds', 600, '--timeout', 600, '--workers', 1, '--store', 'kept', '--json', '--junit', 'a.xml'];
  const { child, ended } = start(['props', ...words, ...flags], { cwd });
  child.stderr.on('data', (text) => /^now$/m.test(text) && child.kill(signal));
  const { status, stdout } = await ended;
  const document = JSON.parse(stdout);
  expect({ status, ...document }).toMatchObject({ status: 130, partial: true, passed: 0, failed: 1 });
  expect(readFileSync(join(cwd, 'a.xml'), 'utf8')).toContain('<skipped');
  const [stored] = JSON.parse(readFileSync(join(cwd, document.properties[0].failure.storeFile), 'utf8')).examples;
  return { statuses: document.properties.map((it) => it.status), stored };
}

test("with no file the project's own are checked, and Ctrl-C keeps an input that is still shrinking", async () => {
  const { statuses, stored } = await interrupted('SIGINT', {
    'a.props.ts': propsFile(
      `shrinking: fc.property(fc.noBias(fc.nat()), (n) => { if (n > 0) return false; writeSync(2, 'now\\n'); for (;;); }),
      waiting: fc.property(fc.nat(), () => true)`,
      "import { writeSync } from 'node:fs';",
    ),
    'b.props.ts': propsFile('unreached: fc.property(fc.nat(), () => true)'),
  });
  expect(statuses).toEqual(['failed', 'inconclusive', 'inconclusive']);
  expect(Number(stored.shown[0])).toBeGreaterThan(0);
});

test('SIGTERM keeps the play that a search had found, shrunk', async () => {
  const game = `import { writeSync } from 'node:fs';
    import { defineGame } from 'shufflekit';
    let plays = 0;
    export default defineGame({
      name: 'duel',
      maxSteps: 10,
      start() {
        if (++plays > 3000) { writeSync(2, 'now\\n'); for (;;); }
        return { hp: 3 };
      },
      moves: () => ['hit', 'wait'],
      step(state, move) { if (move === 'hit') state.hp--; },
      invariants: { alive: ({ hp }) => hp >= 0, capped: ({ hp }) => hp <= 3 },
    });`;
  const { statuses, stored } = await interrupted('SIGTERM', { 'duel.ts': game }, 'duel.ts', '--seed', 1);
  expect(statuses).toEqual(['failed', 'inconclusive']);
  expect(stored.moves).toEqual(['hit', 'hit', 'hit', 'hit']);
});

test('--junit writes a case for each property', async () => {
  const cwd = folderWith('yes: fc.property(fc.nat(), () => true), no: fc.property(fc.nat(), () => false)');
  await checkProps(cwd, '--junit', 'out/props.xml');
  expect(readFileSync(join(cwd, 'out/props.xml'), 'utf8')).toMatch(
    /tests="2" failures="1"[\s\S]*name="no"[^>]*>\s*<failure/,
  );
});

test.each([
  [['a.ts', '--filter', 'yse'], 2, 'unknown property "yse". Did you mean "yes"?'],
  [['a.ts', '--runs', '0'], 2, 'runs must be a whole number'],
  [['a.ts', '--store', 'a.ts'], 2, 'cannot write'],
  [[], 2, 'give --built-in'],
  [['a.ts', '--built-in'], 2, 'takes no file'],
  [['plain.ts'], 2, 'plain.ts: "f" is not a property'],
  [['empty.ts'], 2, 'empty.ts: expected named properties'],
  [['throws.ts'], 3, 'throws.ts threw while loading: broken'],
])('%j is refused', async (words, status, message) => {
  const cwd = scratch({
    'a.ts': propsFile('yes: fc.property(fc.nat(), () => true)'),
    'plain.ts': 'export default { f: () => true };',
    'empty.ts': '',
    'throws.ts': 'throw new Error("broken");',
  });
  const ended = await shufflekit(['props', '--workers', 1, ...words], { cwd });
  expect(ended).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
});
