import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRandom } from '../../sim/index.ts';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

const model = (body, before = '') =>
  `import { defineModel, z } from 'shufflekit';\n${before}\nexport default defineModel({ name: 'mine', ${body} });`;
const outcomeIn = async (cwd, file = 'model.ts') =>
  (await documentOf(['replay', file, '--seed', 's', '--trial', 0], { cwd })).outcome;
const RUN = ['run', 'model.ts', '--seed', 's', '--trials', 300];

test('tsconfig.json holds in a file that asks where it lies, and classes and functions keep their names', async () => {
  const cwd = scratch({
    'tsconfig.json': '{ "compilerOptions": { "target": "ES2020", "experimentalDecorators": true } }',
    'other.ts': 'export class Goblin { static make = () => new Goblin(); }\nexport const attack = () => 1;',
    'model.ts': model(
      `trial() {
        const attack = () => 2, bots = { greedy() {}, 'so shy': () => {} };
        const names = [Goblin, Other, attack, theirs, bots.greedy, bots['so shy']].map(({ name }) => name);
        return { health: new Goblin().health ?? -1, names, marked: marked.join(), here: !!import.meta.url };
      }`,
      `import { Goblin as Other, attack as theirs } from './other';
      const marked = [];
      const mark = (target, key) => { marked.push(target.constructor.name + '.' + key); };
      class Unit { health = 100; }
      class Goblin extends Unit { health!: number; @mark split() { return new Goblin(); } }`,
    ),
  });
  expect(await outcomeIn(cwd)).toEqual({
    health: 100,
    names: ['Goblin', 'Goblin', 'attack', 'attack', 'greedy', 'so shy'],
    marked: 'Goblin.split',
    here: true,
  });
});

test('each file resolves from its own folder, and a computed import shares the modules that are loaded', async () => {
  const cwd = realpathSync(
    scratch({
      'my 100% lib/node_modules/near/package.json': '{ "exports": { "import": "./a.mjs", "require": "./a.cjs" } }',
      'my 100% lib/node_modules/near/a.mjs': '',
      'my 100% lib/node_modules/near/a.cjs': '',
      'my 100% lib/unit.ts': 'export default class Unit {}',
      'my 100% lib/roster.cjs': 'module.exports = [];',
      'my 100% lib/mark.ts': 'export const mark = {};',
      'my 100% lib/orc.ts': `import Unit from './unit'; import roster from './roster.cjs'; export { mark } from './mark';
        roster.push('orc'); export default new Unit();`,
      'my 100% lib/elf.ts': `export { mark } from './mark';`,
      'my 100% lib/place.tsx': `export const load = (name: string) => import(name);
        export const places = [__dirname, import.meta.resolve('near'), require.resolve('near'), 'import(x) import.meta'];`,
      'model.tsx': model(
        `async trial() {
          const [orc, elf, again] = await Promise.all(['./orc.ts', './elf.ts', './orc.ts'].map(load));
          return { places, roster, shared: orc.default instanceof Unit && orc.mark === elf.mark && again.default === orc.default };
        }`,
        `import { load, places } from './my 100% lib/place';
        import Unit from './my 100% lib/unit';
        import roster from './my 100% lib/roster.cjs';`,
      ),
    }),
  );
  // A result gives each place from the working folder.
  const lib = 'my 100% lib';
  const near = join(lib, 'node_modules/near');
  expect(await outcomeIn(cwd, 'model.tsx')).toEqual({
    places: [lib, join(near, 'a.mjs'), join(near, 'a.cjs'), 'import(x) import.meta'],
    roster: ['orc'],
    shared: true,
  });
});

test('Math.random follows the trial, in a library too, and leaves the draws of `random` alone', async () => {
  const cwd = scratch({
    'node_modules/dice/index.js': 'const kept = Math.random; exports.roll = () => kept();',
    'model.ts': model(
      `prepare: () => Math.random(), trial: (_, random, setup) => ({ x: roll(), y: random.float(), z: setup + level })`,
      `import { roll } from 'dice'; const level = Math.random();`,
    ),
  });
  const [one, two] = await Promise.all([1, 2].map((workers) => documentOf([...RUN, '--workers', workers], { cwd })));
  expect([one.results, one.repeatable]).toEqual([two.results, true]);
  const random = createRandom('s', 0);
  expect(await outcomeIn(cwd)).toMatchObject({ x: random.substream('Math.random').float(), y: random.float() });
});

test('async models with nested outcomes give what their plain twins give', async () => {
  const params = `params: z.object({ k: z.int().default(1) })`;
  const cwd = scratch({
    'model.ts':
      model(`${params}, prepare: async ({ k }) => ({ k }), invariants: { nested: ({ gold }) => gold !== undefined },
      async trial(_, random, { k }) { await null; const n = random.int(0, 9); return { n, gold: n ? { spent: k * Math.random() } : null }; }`),
    'twin.ts': model(`${params},
      trial({ k }, random) { const n = random.int(0, 9); return { n, 'gold.spent': n ? k * Math.random() : null }; }`),
  });
  const [nested, plain] = await Promise.all(
    ['model.ts', 'twin.ts'].map((file) => documentOf([...RUN.with(1, file), '--sweep', 'k=1,3'], { cwd })),
  );
  expect(nested.results).toEqual(plain.results);
});

test.each([
  ['state that a trial leaves', 'trial: () => ({ x: played++ })'],
  ['the clock', 'trial: () => ({ x: performance.timeOrigin + performance.now() })'],
])('a model that depends on %s is noticed, in its run and its replay', async (_, trial) => {
  const cwd = scratch({ 'model.ts': model(trial, 'let played = 0;') });
  const args = [...RUN, '--workers', 1, '--checkpoint', 'kept', '--out', 'r.json', '--out', 'r.html'];
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  for (const _ of ['the run', 'its checkpoint']) {
    expect((await shufflekit(args, { cwd })).stderr).toContain('will not reproduce');
    expect(JSON.parse(read('r.json')).repeatable).toBe(false);
    expect(read('r.html')).not.toContain('Reproduce it');
  }
  const { status, stdout } = await shufflekit(['replay', 'r.json', '--trial', 299], { cwd });
  expect([status, stdout]).toEqual([1, expect.stringContaining('not the trial that the result counted')]);
});

test('a model is known by its text once another compiler has changed its hash, and only then', async () => {
  const cwd = scratch({ 'model.ts': model('trial: (_, random) => ({ x: random.float() })') });
  await shufflekit([...RUN, '--checkpoint', 'kept', '--out', 'r.json'], { cwd });
  const edit = (name, from, to) =>
    writeFileSync(join(cwd, name), readFileSync(join(cwd, name), 'utf8').replace(from, to));
  const statuses = async () => [
    (await shufflekit(['replay', 'r.json', '--trial', 1], { cwd })).status,
    (await shufflekit([...RUN, '--checkpoint', 'kept'], { cwd })).status,
  ];
  for (const name of ['kept', 'r.json']) edit(name, /("modelVersion": ?")\w+/, '$1older');
  expect(await statuses()).toEqual([2, 2]);
  for (const name of ['kept', 'r.json']) edit(name, /esbuild [\d.]+/, 'esbuild 0.1.0');
  expect(await statuses()).toEqual([0, 0]);
  edit('model.ts', 'float()', 'float() + 1');
  expect(await statuses()).toEqual([2, 2]);
});

test.each([
  [`{ code: 'NO_MANA', left: -3 }`, [`{ code: 'NO_MANA', left: -3 }`]],
  [
    `Object.assign(new Error('turn failed', { cause: new RangeError('mana is -3') }), { unit: 'goblin' })`,
    ['Error: turn failed', `unit: 'goblin'`, 'caused by RangeError: mana is -3'],
  ],
  [`Object.assign(new Error('unequal'), { actual: [1], expected: [2] })`, ['actual: [ 1 ]', 'expected: [ 2 ]']],
])('what is thrown is shown whole: %s', async (thrown, parts) => {
  const { stderr } = await shufflekit(RUN, { cwd: scratch({ 'model.ts': model(`trial() { throw ${thrown}; }`) }) });
  for (const part of parts) expect(stderr).toContain(part);
});

test('an async prepare can refuse the run, and zod 3 is named', async () => {
  const cwd = scratch({
    'model.ts': model(
      `async prepare() { throw new InputError('no level'); }, trial: () => ({})`,
      `import { InputError } from 'shufflekit';`,
    ),
    'old.ts': model(`params: z.object({ a: old.number() }), trial: () => ({})`, `import { z as old } from 'zod/v3';`),
  });
  expect(await shufflekit(RUN, { cwd })).toMatchObject({ status: 2, stderr: 'error: no level\n' });
  expect(await shufflekit(['run', 'old.ts'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('zod 3'),
  });
});
