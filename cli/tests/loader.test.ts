import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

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

const outcomeOf = async (file, cwd) =>
  (await documentOf(['replay', file, '--seed', 's', '--trial', 0], { cwd })).outcome;

test('a model that was compiled to CommonJS loads, with the pictures, sounds and styles that it imports', async () => {
  const cwd = scratch({
    'art/orc.PNG': Buffer.from([0x89, 0x50, 0, 0xff]),
    'art/roar.ogg': Buffer.from([0, 0xfe]),
    'art/glow.frag': 'void main() {}',
    'hud.module.scss': '.bar { &:hover { background: url(gone.png) } }',
    'node_modules/skin/skin.css': 'a {}',
    'view.ts': `import 'skin/skin.css'; import hud from './hud.module.scss'; import orc from './art/orc.PNG';
      import glow from './art/glow.frag?raw'; import where from './art/glow.frag?url';
      export const seen = [hud.bar, orc, glow, where];`,
    'model.cjs': `Object.defineProperty(exports, '__esModule', { value: true });
      const trial = () => ({ seen: [...require('./view').seen, require('./art/roar.ogg')] });
      exports.default = require('shufflekit').defineModel({ name: 'compiled', trial });`,
  });
  expect(await outcomeOf('model.cjs', cwd)).toEqual({
    seen: ['bar', 'art/orc.PNG', 'void main() {}', 'art/glow.frag', 'art/roar.ogg'],
  });
});

test.runIf(process.platform === 'linux' && !spawnSync('cc', ['--version']).error)('a native addon loads', async () => {
  const cwd = scratch({
    'addon.c': `int napi_create_int32(void *env, int value, void **result);
      int napi_set_named_property(void *env, void *object, const char *name, void *value);
      void *napi_register_module_v1(void *env, void *exports) {
        void *sides;
        napi_create_int32(env, 20, &sides);
        napi_set_named_property(env, exports, "sides", sides);
        return exports;
      }`,
    'model.ts': `import addon from './addon.node';
      export default { name: 'native', trial: () => ({ imported: addon.sides, required: require('./addon').sides }) };`,
  });
  spawnSync('cc', ['-shared', '-fPIC', '-o', 'addon.node', 'addon.c'], { cwd });
  expect(await outcomeOf('model.ts', cwd)).toEqual({ imported: 20, required: 20 });
});
