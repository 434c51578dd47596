import { type BenchCase, MOST_WARMUP_SECONDS } from '../define-bench.ts';

type TaskHook = (this: TaskLike, mode: string) => unknown;

export type TaskHooks = Partial<Record<'beforeAll' | 'beforeEach' | 'afterEach' | 'afterAll', TaskHook>>;

export interface TaskLike {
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
