// A tinybench or mitata script, like a test of vitest 5, is a program that now and then asks for a round of cases to be
// run. To list them, every round is answered at once. To measure one, the program is held at that case's round, so that
// the case finds its surroundings as it would have under its own tool.

import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { InputError } from '../../../sim/core/input/errors.ts';
import { type BenchCase, MOST_CASES, MOST_WARMUP_SECONDS } from '../define-bench.ts';

/** Thrown through a script that cannot be made to wait while its case is measured. It is no failure. */
export const HELD = Symbol('held');

export type Round = [name: string, benchCase: BenchCase][];

interface Search {
  cases: Map<string, BenchCase>;
  /** Gives a promise if the program must wait for it. */
  hold(canWait: boolean): Promise<void> | undefined;
  exit(): void;
}

let search: Search;

/** Runs a program to its end, or until it asks for the case `wanted`, whose teardown then lets it finish. */
export async function findCases(
  program: () => Promise<unknown>,
  wanted: string | undefined,
  settled: () => Promise<void> = async () => {},
): Promise<Map<string, BenchCase>> {
  const cases = new Map<string, BenchCase>();
  const [held, resumed, exited] = [signal(), signal(), signal()];
  const end = (work: Promise<unknown>) => Promise.race([work.then(settled), exited.promise]);
  let isHeld = false;
  function hold(canWait: boolean): Promise<void> | undefined {
    const found = wanted === undefined || isHeld ? undefined : cases.get(wanted);
    if (!found) return undefined;
    isHeld = true;
    held.give();
    if (!canWait) throw HELD;
    const { teardown } = found;
    found.teardown = async (state) => {
      await teardown?.(state);
      skipRound();
      resumed.give();
      await end(running).finally(forgetRounds);
    };
    return resumed.promise;
  }
  search = { cases, hold, exit: exited.give };
  const running = program();
  await Promise.race([held.promise, end(running)]).finally(forgetRounds);
  return cases;
}

function signal(): { promise: Promise<void>; give(): void } {
  let give!: () => void;
  const promise = new Promise<void>((resolve) => {
    give = resolve;
  });
  return { promise, give };
}

/** The tools let cases share a name. */
export function addCase(name: string, benchCase: BenchCase): void {
  const { cases } = search;
  if (cases.size === MOST_CASES) throw new InputError(`a suite may have ${MOST_CASES} cases, and this has more`);
  let unique = name;
  for (let number = 2; cases.has(unique); number++) unique = `${name} (${number})`;
  cases.set(unique, benchCase);
}

export function runRound(round: Round, canWait = true): Promise<void> | undefined {
  for (const [name, benchCase] of round) addCase(name, benchCase);
  const wait = search.hold(canWait);
  if (!wait) skipRound();
  return wait;
}

/** How far the program has gone without real results. */
let unmeasured: 'nothing' | 'skipped' | 'read' = 'nothing';
let isGuarded = false;

export const hasSkippedRound = (): boolean => unmeasured !== 'nothing';

export function forgetRounds(): void {
  unmeasured = 'nothing';
}

function skipRound(): void {
  guardOutput();
  if (unmeasured === 'nothing') unmeasured = 'skipped';
}

/** A report of blanks is not shown, nor saved over real results, and a program's exit does not end this process. */
export function guardOutput(): void {
  if (isGuarded) return;
  isGuarded = true;
  function divert(owner: object, key: string, when: (first: unknown) => boolean, instead: (last: unknown) => unknown) {
    const original = Reflect.get(owner, key);
    Reflect.set(owner, key, (...args: unknown[]) =>
      when(args[0]) ? instead(args.at(-1)) : original.apply(owner, args),
    );
  }
  function callBack(last: unknown): boolean {
    if (typeof last === 'function') process.nextTick(last, null);
    return true;
  }
  const hasReadBlank = () => unmeasured === 'read';
  divert(process.stdout, 'write', hasSkippedRound, callBack);
  divert(
    process,
    'exit',
    (status) => !status && hasSkippedRound(),
    () => search.exit(),
  );
  for (const key of ['writeFile', 'appendFile']) {
    divert(fs, key, hasReadBlank, callBack);
    divert(fs, `${key}Sync`, hasReadBlank, () => {});
    divert(fs.promises, key, hasReadBlank, async () => {});
  }
  syncBuiltinESMExports();
}

/** Stands for any result: each part of it is blank too, it is NaN as a number, and empty as a list. */
export const BLANK: unknown = new Proxy(() => {}, {
  apply: () => BLANK,
  get(_, key) {
    if (key === 'then' || key === 'error') return undefined;
    if (hasSkippedRound()) unmeasured = 'read';
    if (key === Symbol.toPrimitive || key === 'toJSON') return () => Number.NaN;
    return key === Symbol.iterator ? () => [].values() : BLANK;
  },
});

type TaskHook = (this: TaskLike, mode: string) => unknown;

export type TaskHooks = Partial<Record<'beforeAll' | 'beforeEach' | 'afterEach' | 'afterAll', TaskHook>>;

interface TaskLike {
  name: string;
  opts: TaskHooks;
}

/** tinybench's options, which are vitest's too, as far as they do not concern how long to measure. */
export interface RoundOptions {
  setup?(task: TaskLike, mode: string): unknown;
  teardown?(task: TaskLike, mode: string): unknown;
  warmupTime?: number;
}

// Shorter warm-ups suit tinybench's defaults, and not a gate.
const LEAST_WARMUP_MS = 200;

/** `run` may have parameters with defaults, which the state, being undefined, leaves alone. */
export function caseOfTask(task: TaskLike, run: () => unknown, options: RoundOptions = {}): BenchCase {
  const { setup, teardown, warmupTime = 0 } = options;
  const hook = (name: keyof TaskHooks) => task.opts[name]?.call(task, 'run');
  let hasRun = false;
  async function betweenCalls(): Promise<void> {
    if (hasRun) await hook('afterEach');
    hasRun = true;
    await hook('beforeEach');
  }
  const benchCase: BenchCase = {
    run,
    async setup() {
      // tinybench has two rounds. Here one state serves the warm-up and the timing.
      await setup?.(task, 'warmup');
      await teardown?.(task, 'warmup');
      await setup?.(task, 'run');
      // Only now, as a `setup` may put hooks in its task's options.
      await hook('beforeAll');
      if (task.opts.beforeEach || task.opts.afterEach) benchCase.beforeEach = betweenCalls;
    },
    async teardown() {
      if (hasRun) await hook('afterEach');
      await hook('afterAll');
      await teardown?.(task, 'run');
    },
    ...(warmupTime > LEAST_WARMUP_MS && { warmupSeconds: Math.min(warmupTime / 1000, MOST_WARMUP_SECONDS) }),
  };
  return benchCase;
}
