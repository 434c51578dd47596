import { expect, test } from 'vitest';
import * as api from './api.ts';
import { collectCases } from './collect.ts';

// Our stand-ins for vitest's: their skip, todo and only are what is tested, and silence no test.
const { bench, describe } = api;
const work = () => {};
const names = async () => [...(await collectCases('s.ts')).keys()];

test('groups nest, may be async, run after the file, and namesakes are numbered', async () => {
  describe('outer', async () => {
    await null;
    describe(Map, { timeout: 1 }, () => bench(declaredLater, work));
    bench('a', work, { time: 10 });
    bench('a', work);
  });
  const declaredLater = 'late';
  api.it('is a test', () => bench('never', work));
  expect(await names()).toEqual(['outer > Map > late', 'outer > a', 'outer > a (2)']);
});

test('skip, todo and conditions leave cases out', async () => {
  bench.skip('a', work);
  bench.todo('b');
  bench.skipIf(true)('c', work);
  bench.runIf(0)('d', work);
  bench.runIf(1)('kept', work);
  describe.skip('e', () => bench.only('f', work));
  describe('g', { skip: true }, () => bench('h', work));
  expect(await names()).toEqual(['kept']);
});

test('only holds across the file, and narrows within a group', async () => {
  bench('a', work);
  describe.only('whole', () => bench('b', work));
  describe.concurrent
    .only('part', () => {
      bench('c', work);
      bench.only('d', work);
    });
  describe('plain', () => bench.only('e', work));
  expect(await names()).toEqual(['whole > b', 'part > d', 'plain > e']);
});

test('each and for hand their rows over, and fill in titles', async () => {
  describe.each([[1, 'x']])('%i and %s, row %#, 5%%', (a, b) => bench(`${a}${b}`, work));
  describe.each([{ size: { n: 3 }, text: 'hi' }])('$size.n $text', ({ text }) => bench(text, work));
  describe.for([[1, 2]])('for %d', (row) => bench(row.join(), work));
  describe.each`
    a    | b
    ${7} | ${8}
  `('$a', ({ b }) => bench(b, work));
  expect(await names()).toEqual(['1 and x, row 0, 5% > 1x', "3 'hi' > hi", 'for 1 > 1,2', '7 > 8']);
});

test('hooks and options run around the case, outermost first', async () => {
  const log = [];
  const logging = (word) => (_, mode) => log.push(mode ? `${word} ${mode}` : word);
  describe('group', () => {
    bench('a', work, { setup: logging('setup'), teardown: logging('teardown'), warmupTime: 1500 });
    api.beforeEach(logging('inner'));
  });
  api.beforeAll(logging('outer'));
  api.afterAll(logging('last'));
  const [found] = (await collectCases('s.ts')).values();
  await found.setup();
  expect(log.splice(0)).toEqual(['outer', 'inner', 'setup warmup', 'teardown warmup', 'setup run']);
  await found.teardown();
  expect(log).toEqual(['teardown run', 'last']);
  expect(found.warmupSeconds).toBe(1.5);
});

test('a group that throws names the file', async () => {
  describe('group', () => Promise.reject(new Error('boom')));
  await expect(names()).rejects.toThrow('s.ts threw while loading: boom');
});

test("vitest 5's cases are found in tests, and one is held among its fixtures and hooks", async () => {
  const log = [];
  function declareAll() {
    const extended = api.test
      .extend({
        async file({ size }, use) {
          log.push('open');
          await use(`file of ${size}`);
          log.push('close');
        },
        unused: () => log.push('unused'),
      })
      .extend('size', () => 3);
    api.test('other', ({ bench }) => bench('x', work).run());
    describe('group', () => {
      api.beforeEach(() => () => log.push('undo'));
      extended.for([7])('row %i', async (row, { bench, file, expect }) => {
        const first = await bench.compare(bench('a', work), bench.from('stored', 'a.json'), { time: 1 });
        expect(first.get('a')).toBeFasterThan(first.get('stored'));
        await bench('b', { beforeEach: () => log.push('each') }, () => `${file}, ${row}`).run();
      });
    });
  }
  declareAll();
  expect(await names()).toEqual(['other > x', 'group > row 7 > a', 'group > row 7 > b']);
  expect(log.splice(0)).toEqual(['open', 'close', 'undo']);

  declareAll();
  const held = (await collectCases('s.ts', 'group > row 7 > b')).get('group > row 7 > b');
  await held.setup();
  await held.beforeEach();
  expect([held.run(), ...log.splice(0)]).toEqual(['file of 3, 7', 'open', 'each']);
  await held.teardown();
  expect(log).toEqual(['close', 'undo']);
});
