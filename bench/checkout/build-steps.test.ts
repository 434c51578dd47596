import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../cli/testing/shufflekit.ts';
import { buildSteps } from './build-steps.ts';

function stepsOf(files) {
  const root = scratch(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, JSON.stringify(value)])));
  return buildSteps(root, join(root, 'app/bench')).map(
    ({ command, folder }) => `${relative(root, folder) || '.'}: ${command.replace(/ --.*/, '')}`,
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
    ['.: pnpm install', 'app: pnpm run build'],
  ],
  [
    'workspaces built from the top',
    { 'package.json': { scripts }, 'yarn.lock': {}, 'app/package.json': { scripts } },
    ['.: yarn install', '.: yarn run build'],
  ],
])('%s', (_, files, steps) => {
  expect(stepsOf(files)).toEqual(steps);
});
