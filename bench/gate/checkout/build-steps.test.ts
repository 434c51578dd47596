import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../cli/testing/shufflekit.ts';
import { buildSteps } from './build-steps.ts';

const textOf = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

async function stepsOf(files) {
  const root = scratch(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, textOf(value)])));
  return (await buildSteps(root, [join(root, 'app/bench/a.ts'), join(root, 'app/bench/b.ts')])).map(
    ({ command, folder }) => `${relative(root, folder) || '.'}: ${command.replace(/ --include=dev.*/, '')}`,
  );
}

const dependencies = { left: '1' };
const scripts = { build: 'tsc' };

test.each([
  ['no package', {}, []],
  ['nothing to install or build', { 'package.json': {} }, []],
  ['no lock file', { 'package.json': { dependencies } }, ['.: npm install']],
  ['npm', { 'package.json': { dependencies, scripts }, 'package-lock.json': {} }, ['.: npm ci', '.: npm run build']],
  [
    'an install that builds',
    { 'package.json': { scripts: { build: 'tsc', prepare: 'tsc' } }, 'package-lock.json': {} },
    ['.: npm ci'],
  ],
  [
    'a project in a subfolder',
    { 'package.json': { scripts }, 'app/package.json': { dependencies }, 'app/package-lock.json': {} },
    ['app: npm ci'],
  ],
  [
    'a workspace that builds itself',
    { 'package.json': {}, 'pnpm-lock.yaml': {}, 'app/package.json': { scripts } },
    ['.: pnpm i --frozen-lockfile --prod=false', 'app: pnpm run build'],
  ],
  [
    'workspaces built from the top',
    { 'package.json': { scripts }, 'yarn.lock': {}, 'app/package.json': { scripts } },
    ['.: yarn install --frozen-lockfile --production=false', '.: yarn run build'],
  ],
  [
    'a newer Yarn',
    { 'package.json': { packageManager: 'yarn@4.1.0' }, 'yarn.lock': {} },
    ['.: yarn install --immutable'],
  ],
  [
    'a newer Yarn, known by its lock file alone',
    { 'package.json': {}, 'yarn.lock': '# Generated\n\n__metadata:\n  version: 8\n' },
    ['.: yarn install --immutable'],
  ],
  [
    'a manager that has locked nothing',
    { 'package.json': { packageManager: 'pnpm@9.0.0' } },
    ['.: pnpm install --prod=false'],
  ],
  ["Bun's binary lock file", { 'package.json': {}, 'bun.lockb': {} }, ['.: bun install --frozen-lockfile']],
  [
    'the workspaces that the suite needs, each after those it needs',
    {
      'package.json': { workspaces: ['app', 'libs/*'] },
      'app/package.json': { dependencies: { a: '*' } },
      'libs/a/package.json': { name: 'a', scripts, devDependencies: { b: '*' } },
      'libs/b/package.json': { name: 'b', scripts },
      'libs/site/package.json': { name: 'site', scripts },
    },
    ['.: npm install', 'libs/b: npm run build', 'libs/a: npm run build'],
  ],
  [
    'every workspace, for a suite outside them',
    {
      'package.json': {},
      'pnpm-lock.yaml': {},
      'pnpm-workspace.yaml': { packages: ['libs/*', '!libs/c'] },
      'libs/a/package.json': { name: 'a', scripts, dependencies: { b: '*' } },
      'libs/b/package.json': { name: 'b', scripts },
      'libs/c/package.json': { name: 'c', scripts },
    },
    ['.: pnpm i --frozen-lockfile --prod=false', 'libs/b: pnpm run build', 'libs/a: pnpm run build'],
  ],
  ['two lock files', { 'package.json': { dependencies }, 'package-lock.json': {}, 'yarn.lock': {} }, ['.: npm ci']],
])('%s', async (_, files, steps) => {
  expect(await stepsOf(files)).toEqual(steps);
});
