import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkProps, propsFile } from '../testing/props-file.ts';
import { scratch, shufflekit } from '../testing/shufflekit.ts';

const folderWith = (body, lead) => scratch({ 'a.ts': propsFile(body, lead) });
const refusal = (cwd) => shufflekit(['props', 'a.ts', '--workers', 1], { cwd });

test('a check that changes its input shrinks, and is shown and stored as generated', async () => {
  const cwd = folderWith(
    `pair: fc.property(unit, unit, (first, second) => {
      const isFine = first.health < 900 || second.health < 500;
      first.health = second.health = 0;
      return isFine;
    }),
    instance: fc.property(unit.map(({ health }) => new Unit(health)), fc.nat(), (it, n) => it.retire() < 900 || n < 5),
    constant: fc.property(fc.constant(ORDER), (list) => list !== ORDER || list.sort().length === 0),
    commands: fc.property(fc.commands([fc.constant(step(1)), fc.constant(step(-1))]), (steps) =>
      fc.modelRun(() => ({ model: { at: 0 }, real: {} }), steps)),`,
    `const unit = fc.record({ health: fc.integer({ min: 1, max: 1000 }) });
    const ORDER = [3, 1, 2];
    class Unit { constructor(public health) {} retire() { const { health } = this; this.health = 0; return health; } }
    const step = (by) => ({ check: () => true, toString: () => 'step' + by, run(model) { if ((model.at += by) === 2) throw 2; } });`,
  );
  const expected = {
    pair: { counterexample: '{ health: 900 }\n{ health: 500 }' },
    instance: { counterexample: '{ __proto__: Unit.prototype, health: 900 }\n5' },
    constant: { counterexample: '[3, 1, 2]' },
    commands: { counterexample: expect.stringMatching(/^step1,step1 /) },
  };
  expect(await checkProps(cwd, '--seed', 2, '--runs', 1000, '--store', 'kept')).toMatchObject(expected);
  const again = await checkProps(cwd, '--filter', 'pair', '--store', 'kept');
  expect(again.pair).toMatchObject({ ...expected.pair, failure: { fromStore: true } });
});

test('global examples are tried on every property, besides the runs asked for', async () => {
  const cwd = folderWith(
    `known: fc.property(fc.nat(), (n) => n !== 123456),
    endless: fc.property(fc.nat(), (n) => { while (n === 123456); }),
    choosy: fc.property(fc.nat(), (n) => { fc.pre(n !== 123456); }),`,
    'fc.configureGlobal({ examples: [[654321], [123456]] });',
  );
  expect(await checkProps(cwd, '--runs', 250, '--timeout', 1)).toMatchObject({
    known: { counterexample: '123456', runs: 0, failure: { reason: 'falsified', fromExamples: true } },
    endless: { counterexample: '123456', failure: { reason: 'hung' } },
    choosy: { status: 'passed', runs: 250, exampleRuns: 2 },
  });
});

test('a hang shows the very input that caused it', async () => {
  const cwd = folderWith(
    'stuck: fc.property(fc.array(fc.nat()), (list) => { fc.pre(list.length !== 1); if (++calls === 40) hang(list); })',
    `import { writeFileSync } from 'node:fs';
    let calls = 0;
    function hang(list) { writeFileSync('input.json', JSON.stringify(list)); for (;;); }`,
  );
  const { stuck } = await checkProps(cwd, '--seed', 1, '--timeout', 1);
  expect(stuck.counterexample.match(/\d+/g)).toEqual(readFileSync(join(cwd, 'input.json'), 'utf8').match(/\d+/g));
});

test('an async check in fc.property is named as the mistake, even if it rejects', async () => {
  const cwd = folderWith(`eager: fc.property(fc.nat(), async () => { throw new Error('late'); })`);
  const stderr = expect.stringMatching(/"eager" has an async check.*use fc\.asyncProperty/);
  expect(await refusal(cwd)).toEqual({ status: 2, stdout: '', stderr });
});

test("a failure keeps its error's fields and cause, and an assertion's two values", async () => {
  const cwd = folderWith(
    `caused: fc.property(fc.nat(), () => {
      throw Object.assign(new Error('turn failed', { cause: new RangeError('mana is -3') }), { unit: 'goblin' });
    }),
    asserted: fc.property(fc.nat(), (n) => assert.deepEqual({ gold: n }, { gold: -1 }, 'wrong purse')),`,
    "import assert from 'node:assert';",
  );
  const { caused, asserted } = await checkProps(cwd);
  expect(caused.failure.message).toBe("turn failed\n  unit: 'goblin'\ncaused by RangeError: mana is -3");
  expect(asserted.failure.message).toMatch(/wrong purse\n +actual: { gold: 0 }\n +expected: { gold: -1 }/);
});

test('Math.random in a check repeats from the seed, while shrinking, and from the store', async () => {
  const cwd = folderWith('lucky: fc.property(fc.nat(), (n) => Math.random() > 0.002 || n < 10)');
  const flags = ['--seed', 1, '--runs', '100k'];
  const [first, second] = await Promise.all([checkProps(cwd, ...flags, '--store', 'kept'), checkProps(cwd, ...flags)]);
  expect([first.lucky.counterexample, first.lucky.runs]).toEqual(['10', second.lucky.runs]);
  expect((await checkProps(cwd, '--runs', 1, '--store', 'kept')).lucky.failure.fromStore).toBe(true);
});

test("the user's own fast-check 3 works, with its settings, and mixed with ours", async () => {
  const cwd = folderWith(
    `theirs: own.property(own.double({ min: -3, max: 7, noNaN: true }), (x) => x >= -3 && x <= 7),
    hooked: own.property(own.nat(), () => hooks-- === 1).beforeEach(() => void hooks++),
    known: own.property(own.nat(), (n) => n !== -1),
    inOurs: fc.property(own.double({ min: -3, max: 7, noNaN: true }), (x) => x < 2),
    inTheirs: own.property(fc.nat(), (n) => n < 77),`,
    `import * as own from 'fast-check';
    let hooks = 0;
    own.configureGlobal({ examples: [[-1]] });`,
  );
  cpSync('node_modules/fast-check-3', join(cwd, 'node_modules/fast-check'), { recursive: true });
  expect(await checkProps(cwd, '--seed', 1)).toMatchObject({
    theirs: { status: 'passed' },
    hooked: { status: 'passed' },
    known: { counterexample: '-1' },
    inOurs: { counterexample: '2' },
    inTheirs: { counterexample: '77' },
  });
});

test.each([
  ['5.0.1', 'Missing.from();', /fast-check 5\.0\.1 does not load on Node .*Missing.*>=99/],
  ['2.25.0', 'export const property = () => ({ run() {} });', /runs fast-check 3, 4 and 5, and this project has 2\.25/],
])('a fast-check %s that cannot work is named', async (version, code, message) => {
  const manifest = { version, type: 'module', main: 'index.js', module: 'index.js', engines: { node: '>=99' } };
  const cwd = scratch({
    'a.ts': propsFile('any: own.property()', "import * as own from 'fast-check';"),
    'node_modules/fast-check/package.json': JSON.stringify(manifest),
    'node_modules/fast-check/index.js': code,
  });
  expect(await refusal(cwd)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
