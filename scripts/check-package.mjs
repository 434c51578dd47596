// Installs the package in an empty folder, as a user would, and tries what they would try first.
// With --git it installs from this repository's last commit instead of from `npm pack`.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'shufflekit-package-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const installed = join(folder, 'node_modules', 'shufflekit');
const command = join(folder, 'node_modules', '.bin', 'shufflekit');
const execute = (file, args, cwd = folder) => execFileSync(file, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function step(name, work) {
  work();
  console.log(`ok  ${name}`);
}

step('it installs', () => {
  const packed = () => join(folder, execute('npm', ['pack', '--silent', '--pack-destination', folder], root).trim());
  const source = process.argv.includes('--git') ? `git+${pathToFileURL(root)}` : packed();
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }\n');
  execute('npm', ['install', '--no-audit', '--no-fund', source]);
});

step('it holds no tests, peers or build tools', () => {
  const files = readdirSync(installed, { recursive: true });
  assert.deepEqual(
    files.filter((path) => /\.test\.|testing|peers|^scripts/.test(path) && !path.startsWith('examples')),
    [],
  );
  const packages = Object.keys(manifest.devDependencies).filter((name) => !name.startsWith('@types/'));
  assert.deepEqual(
    packages.filter((name) => existsSync(join(folder, 'node_modules', name))),
    [],
  );
});

step('it carries the licences of the code that is bundled into it', () => {
  const notices = readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  // Some that we import, one that only another package imports, and the kernels' runtime.
  for (const name of ['zod', 'yaml', 'commander', '@stdlib/math-base-special-ln', 'assemblyscript']) {
    const licence = readFileSync(join(root, 'node_modules', name, 'LICENSE'), 'utf8').trim();
    assert.ok(notices.includes(`\n${name} `) && notices.includes(licence), `the licence of ${name} is missing`);
  }
  assert.ok(existsSync(join(installed, 'LICENSE')));
});

step('it runs the tour, a model, a suite and a property file', () => {
  cpSync(join(installed, 'examples'), join(folder, 'mine'), { recursive: true });
  const documentOf = (...args) => JSON.parse(execute(command, [...args, '--json']));
  assert.match(
    execute(command, ['demo']),
    /100,000,000 seven-card hands[\s\S]*Yes\. In all \d+ states[\s\S]*Yes\. A hero/,
  );
  assert.ok(existsSync(join(folder, 'out', 'demo.html')));
  assert.equal(documentOf('run', 'mine/dice.ts', '--trials', '1000').results[0].trials, 1000);
  assert.ok(documentOf('bench', 'mine/sorting.bench.ts').cases.length > 0);
  assert.ok(documentOf('props', 'mine/inventory.props.ts').properties.length > 0);
});

step('without the optional packages, --redis says what to install', () => {
  const { status, stderr } = spawnSync(command, ['run', 'rpg', '--redis', 'redis://127.0.0.1:1'], { encoding: 'utf8' });
  assert.equal(status, 2);
  assert.match(stderr, /npm install bullmq ioredis/);
});

step('every export imports, with its types', () => {
  execute('npm', ['install', '--no-audit', '--no-fund', `vitest@${manifest.devDependencies.vitest}`]);
  // The setup file exports nothing, and loads only inside vitest.
  const names = Object.keys(manifest.exports).filter((name) => !name.endsWith('.json') && name !== './vitest/setup');
  const imports = names.map(
    (name, index) =>
      `import * as m${index} from '${join('shufflekit', name)}'; console.log(Object.keys(m${index}).length);`,
  );
  for (const extension of ['js', 'ts']) writeFileSync(join(folder, `imports.${extension}`), imports.join('\n'));
  assert.doesNotMatch(execute(process.execPath, ['imports.js']), /^0$/m);
  writeFileSync(
    join(folder, 'inferred.ts'),
    `import { defineModel, z } from 'shufflekit';
     defineModel({
       name: 'typed',
       params: z.object({ sides: z.int().default(6) }),
       trial: ({ sides }, random) => ({ total: random.int(1, sides) }),
       // @ts-expect-error: the type of the outcome is inferred, so a misspelt name is caught
       invariants: { positive: (outcome) => outcome.totl > 0 },
     });`,
  );
  const files = [
    'imports.ts',
    'inferred.ts',
    'mine/dice.ts',
    'mine/crypt.ts',
    'mine/weapon-balance.ts',
    'mine/sorting.bench.ts',
    'mine/inventory.props.ts',
  ];
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'esnext', '--allowImportingTsExtensions'];
  execute(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), ...flags, ...files]);
});

step('beside the newest fast-check, a property runs or the version is named', () => {
  execute('npm', ['install', '--no-audit', '--no-fund', 'fast-check@5']);
  writeFileSync(
    join(folder, 'own.props.ts'),
    `import * as fc from 'fast-check';
     export default { small: fc.property(fc.nat(), async (n) => n < 77) };`,
  );
  const { status, stdout, stderr } = spawnSync(command, ['props', 'own.props.ts'], { cwd: folder, encoding: 'utf8' });
  const loadsHere = Number.parseInt(process.versions.node, 10) >= 22;
  assert.match(
    `${status} ${stdout}${stderr}`,
    loadsHere ? /^1 .*\n {2}77\n/s : /^2 .*fast-check 5\.\d+\.\d+ does not load/s,
  );
});

step("it runs under Yarn's Plug'n'Play", () => {
  execute('npm', ['install', '--no-audit', '--no-fund', '@yarnpkg/cli-dist@4']);
  const project = join(folder, 'yarn-project');
  const registry = new URL(execute('npm', ['config', 'get', 'registry']));
  const files = {
    'package.json': JSON.stringify({ dependencies: { shufflekit: `file:${installed}` } }),
    'yarn.lock': '',
    '.yarnrc.yml': JSON.stringify({
      npmRegistryServer: registry.href.replace(/\/$/, ''),
      unsafeHttpWhitelist: [registry.hostname],
      enableGlobalCache: false,
      enableTelemetry: false,
    }),
    'model.cjs': `const { defineModel } = require('shufflekit');
      module.exports = defineModel({ name: 'late', trial: async () => ({ late: !!(await import('shuffle'.concat('kit'))).z }) });`,
    'study.mjs': `import { run } from 'shufflekit';
      console.log((await run({ model: 'model.cjs', trials: 10 })).results[0].trials);`,
  };
  mkdirSync(project);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  const yarn = (...args) => execute(join(folder, 'node_modules/.bin/yarn'), args, project);
  yarn('install', '--no-immutable');
  assert.match(yarn('node', 'study.mjs'), /^10$/m);
});
