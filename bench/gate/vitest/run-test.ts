// In vitest 5, `bench` is a fixture of a test, so a test has to run for its cases to be known.
import { BLANK, caseOfTask, forgetRounds, type RoundOptions, runRound, type TaskHooks } from '../scripts/rounds.ts';
import type { Body, Declaration, Fixture, Hooks } from './declarations.ts';
import { nameOf } from './declarations.ts';
import { expect } from './lent.ts';

const SKIPPED = Symbol('skipped');

let cleanUps: Body[] = [];

export function onTestFinished(cleanUp: Body): void {
  cleanUps.push(cleanUp);
}

export function contextOf(name: string): Record<string, unknown> {
  function skip(condition: unknown = true): void {
    if (condition !== false) throw SKIPPED;
  }
  const [task, signal] = [{ name, meta: {} }, new AbortController().signal];
  return { task, signal, expect, skip, onTestFinished, onTestFailed() {}, async annotate() {}, bench: benchOf(name) };
}

/** Runs the hooks that come first, and gives what runs the others. A hook may return its own undoing. */
export async function enter({ before, after }: Hooks, context: object): Promise<() => Promise<void>> {
  const last: Body[] = [];
  for (const hook of before) {
    const undo = await hook(context);
    if (typeof undo === 'function') last.push(undo as Body);
  }
  return async () => {
    for (const hook of [...last, ...after].reverse()) await hook(context);
  };
}

export async function runTest(name: string, { body, row, fixtures }: Declaration, hooks: Hooks): Promise<void> {
  const context = contextOf(name);
  async function runBody(): Promise<void> {
    cleanUps = [];
    try {
      await body!(...row, context);
    } catch (error) {
      if (error !== SKIPPED) throw error;
    }
    for (const cleanUp of cleanUps.reverse()) await cleanUp(context);
  }
  async function runWithHooks(): Promise<void> {
    const leave = await enter(hooks, context);
    await withFixtures(neededBy(body!, fixtures), context, runBody);
    await leave();
  }
  await hooks.around.reduceRight((inner: () => unknown, hook) => () => hook(inner, context), runWithHooks)();
  forgetRounds();
}

const parametersOf = (body: unknown): string =>
  typeof body === 'function' ? String(body).split(/=>|\)\s*\{/)[0]! : '';

/** As in vitest, a fixture is made only if a list of parameters names it. Each comes after those that it needs. */
function neededBy(body: Body, fixtures: Fixture[]): Fixture[] {
  const [ordered, seen] = [[] as Fixture[], new Set<Fixture>()];
  function visit(parameters: string, isTest: boolean): void {
    const words = new Set(parameters.match(/[\p{ID_Continue}$]+/gu));
    for (const { name, auto } of fixtures) {
      // The last of a name overrides the others, and may build on the one before it.
      const fixture = fixtures.findLast((other) => other.name === name && !seen.has(other));
      const isMade = ordered.some((other) => other.name === name);
      if (!fixture || isMade || !(words.has(name) || (auto && isTest))) continue;
      seen.add(fixture);
      visit(fixture.parameters, false);
      ordered.push(fixture);
    }
  }
  visit(parametersOf(body), true);
  return ordered;
}

async function withFixtures([first, ...rest]: Fixture[], context: object, work: () => Promise<void>): Promise<void> {
  if (!first) return work();
  await first.provide(context, (value) => withFixtures(rest, Object.assign(context, { [first.name]: value }), work));
}

/** From the arguments of `test.extend`: an object of fixtures that call `use`, or one that returns its value. */
export function fixturesOf(given: object | string, ...rest: unknown[]): Fixture[] {
  function fixture(name: string, value: unknown, options: unknown, provide: Fixture['provide']): Fixture {
    if (typeof value !== 'function') provide = (_, use) => use(value);
    return { name, provide, parameters: parametersOf(value), auto: Object(options).auto === true };
  }
  if (typeof given !== 'string') {
    return Object.entries(given).map(([name, entry]) => {
      const hasOptions = Array.isArray(entry) && ['auto', 'scope', 'injected'].some((key) => key in Object(entry[1]));
      const [value, options] = hasOptions ? entry : [entry];
      return fixture(name, value, options, value);
    });
  }
  const [value, options] = rest.toReversed();
  const provide: Fixture['provide'] = async (context, use) => {
    const undoings: Body[] = [];
    await use(await (value as Body)(context, { onCleanup: (undo: Body) => undoings.push(undo) }));
    for (const undo of undoings) await undo();
  };
  return [fixture(given, value, options, provide)];
}

interface Registration {
  name: string;
  /** A result that vitest would read from a file has none. */
  fn: Body | undefined;
  fnOpts: TaskHooks | undefined;
  run(options?: RoundOptions): Promise<unknown>;
}

function benchOf(testName: string) {
  async function compare(...args: (Registration | RoundOptions | undefined)[]): Promise<unknown> {
    const isCase = (arg: (typeof args)[number]): arg is Registration => arg !== undefined && 'fn' in arg;
    const options = args.find((arg) => !isCase(arg)) as RoundOptions | undefined;
    await runRound(
      args
        .filter(isCase)
        .filter(({ fn }) => fn)
        .map(({ name, fn, fnOpts: opts = {} }) => [`${testName} > ${name}`, caseOfTask({ name, opts }, fn!, options)]),
    );
    return BLANK;
  }
  function bench(name: unknown, ...rest: unknown[]): Registration {
    const [fn, fnOpts] = rest.toReversed() as [Body?, TaskHooks?];
    if (rest.length > 0 && typeof fn !== 'function') throw new TypeError('expected bench(name, [options], function)');
    const registration: Registration = {
      name: nameOf(name),
      fn,
      fnOpts,
      run: (options) => compare(registration, options),
    };
    return registration;
  }
  return Object.assign(bench, { compare, from: (name: unknown) => bench(name) });
}
