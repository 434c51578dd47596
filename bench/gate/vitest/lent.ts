// The installed vitest's helpers. vitest is slow to load, so that waits until one of them is used.
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { messageOf } from '../../../sim/core/input/errors.ts';
import { BLANK, hasSkippedRound } from '../scripts/rounds.ts';

type Helper = (...args: unknown[]) => unknown;

// Setup files call these, though few benchmarks go on to use what they add.
const EXTENDERS = new Set<unknown>(['extend', 'addEqualityTesters', 'addSnapshotSerializer']);

let suitePath = 'package.json';

/** Looks for vitest where this file would. */
export function lendTo(path: string): void {
  suitePath = path;
}

/** `checks` marks a helper that is silent about a round of cases which was not run. */
export function lent(name: string, checks = false): unknown {
  let helper: Helper | undefined;
  const extensions: [key: string | symbol, args: unknown[]][] = [];
  const real = (): Helper => {
    if (checks && hasSkippedRound()) return BLANK as Helper;
    helper ??= load(name) as Helper;
    for (const [key, args] of extensions.splice(0)) Reflect.get(helper, key)(...args);
    return helper;
  };
  return new Proxy(() => {}, {
    get: (_, key) =>
      !helper && EXTENDERS.has(key) ? (...args: unknown[]) => extensions.push([key, args]) : Reflect.get(real(), key),
    apply: (_, self, args) => Reflect.apply(real(), self, args),
  });
}

export const expect = lent('expect', true);

function load(name: string): unknown {
  const require = createRequire(resolve(suitePath));
  // Before version 4, vitest does not load without the state of its worker.
  const state = { config: {}, environment: { name: 'node' }, providedContext: {}, moduleCache: new Map() };
  if (!('__vitest_worker__' in globalThis)) Reflect.set(globalThis, '__vitest_worker__', state);
  try {
    const manifest = require.resolve('vitest/package.json', { paths: [dirname(resolve(suitePath)), '.'] });
    return require(join(dirname(manifest), 'dist/index.js'))[name];
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new Error(`vitest's ${name} cannot be had here (${cause}). Check with node:assert instead.`);
  }
}
