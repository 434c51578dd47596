// What a benchmark file gets when it imports `vitest`. vitest's own `bench` works only inside its runner, which would
// put its module loader between every two calls of the user's code.
import {
  type Body,
  type Declaration,
  declare,
  declareHook,
  type Fixture,
  type Mode,
  nameOf,
  titleOf,
} from './declarations.ts';
import { lent } from './lent.ts';
import { fixturesOf } from './run-test.ts';

const MODES = ['skip', 'todo', 'only'] as const;
// Cases run one at a time, each in its own process, so these change nothing.
const ORDERS = ['concurrent', 'sequential', 'shuffle', 'fails'];

export const beforeAll = (hook: Body) => declareHook('before', hook);
export const beforeEach = beforeAll;
export const afterAll = (hook: Body) => declareHook('after', hook);
export const afterEach = afterAll;
export const aroundAll = (hook: Body) => declareHook('around', hook);
export const aroundEach = aroundAll;

/** A function with vitest's modifiers, as in `describe.only.each(rows)(name, body)`. */
function chainable(kind: Declaration['kind'], mode: Mode = 'run', fixtures: Fixture[] = []): Body {
  const inMode = (next: Mode) => chainable(kind, mode === 'skip' || mode === 'todo' ? mode : next, fixtures);
  // vitest takes options before the function or after it, and a mode may be among them.
  function declareOne(name: string, rest: unknown[], row: unknown[] = []): void {
    const body = rest.find((part) => typeof part === 'function') as Body | undefined;
    const options: Record<string, unknown> = { ...rest.find((part) => typeof part === 'object') };
    declare({ kind, name, mode: MODES.find((key) => options[key]) ?? mode, body, row, options, fixtures });
  }
  const forRows =
    (spread: boolean) =>
    (rows: unknown[], ...cells: unknown[]) =>
    (name: unknown, ...rest: unknown[]) => {
      for (const [index, row] of rowsOf(rows, cells).entries()) {
        declareOne(titleOf(nameOf(name), row, index), rest, spread && Array.isArray(row) ? row : [row]);
      }
    };
  const chain = Object.assign((name: unknown, ...rest: unknown[]) => declareOne(nameOf(name), rest), {
    skipIf: (condition: unknown) => inMode(condition ? 'skip' : mode),
    runIf: (condition: unknown) => inMode(condition ? mode : 'skip'),
    each: forRows(true),
    for: forRows(false),
    extend: (...args: Parameters<typeof fixturesOf>) => chainable(kind, mode, [...fixtures, ...fixturesOf(...args)]),
    ...{ beforeAll, beforeEach, afterAll, afterEach, aroundAll, aroundEach },
  });
  for (const next of MODES) Object.defineProperty(chain, next, { get: () => inMode(next) });
  for (const order of ORDERS) Object.defineProperty(chain, order, { value: chain });
  for (const alias of ['describe', 'suite']) Object.defineProperty(chain, alias, { get: () => describe });
  return chain;
}

/** A table written as a template has its headings in the first line. */
function rowsOf(rows: unknown[], cells: unknown[]): unknown[] {
  if (!('raw' in rows)) return rows;
  const headings = String(rows[0])
    .trim()
    .split(/\s*\|\s*/);
  return Array.from({ length: cells.length / headings.length }, (_, row) =>
    Object.fromEntries(headings.map((heading, column) => [heading, cells[row * headings.length + column]])),
  );
}

export const bench = chainable('bench');
export const describe = chainable('describe');
export const suite = describe;
export const test = chainable('test');
export const it = test;

export { expect } from './lent.ts';
export { onTestFinished } from './run-test.ts';
export const onTestFailed = () => {};
export const recordArtifact = async () => {};
export const assertType = () => {};
export const assert = lent('assert', true);
export const chai = lent('chai');
export const createExpect = lent('createExpect');
export const expectTypeOf = lent('expectTypeOf');
export const inject = lent('inject');
export const should = lent('should');
export const vi = lent('vi');
export const vitest = vi;
