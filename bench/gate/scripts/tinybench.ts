// What a script gets when it imports `tinybench`, in versions 2 to 6.
import { BLANK, caseOfTask, type Round, type RoundOptions, runRound, type TaskHooks } from './rounds.ts';

export const now = () => performance.now();
export const hrtimeNow = () => Number(process.hrtime.bigint()) / 1e6;
export const nToMs = (nanoseconds: number) => nanoseconds / 1e6;
export const mToNs = (milliseconds: number) => milliseconds * 1e6;
export const formatNumber = String;

export class Task extends EventTarget {
  readonly result = BLANK;
  readonly runs = BLANK;
  readonly bench: Bench;
  readonly name: string;
  readonly fn: () => unknown;
  opts: TaskHooks;

  constructor(bench: Bench, name: string, fn: () => unknown, opts: TaskHooks = {}) {
    super();
    this.bench = bench;
    this.name = name;
    this.fn = fn;
    this.opts = opts;
  }

  async run(): Promise<this> {
    await runRound(roundOf([this]));
    return this;
  }
  runSync(): this {
    runRound(roundOf([this]), false);
    return this;
  }
  async warmup(): Promise<void> {}
  warmupSync(): void {}
  reset(): void {}
}

function roundOf(tasks: Task[]): Round {
  return tasks.map((task) => {
    const { name, opts } = task.bench;
    return [name ? `${name} > ${task.name}` : task.name, caseOfTask(task, task.fn, opts)];
  });
}

export class Bench extends EventTarget {
  readonly opts: RoundOptions;
  readonly name: string | undefined;
  readonly #tasks = new Map<string, Task>();

  constructor(opts: RoundOptions & { name?: string } = {}) {
    super();
    this.opts = opts;
    this.name = opts.name;
  }

  get tasks(): Task[] {
    return [...this.#tasks.values()];
  }
  get results(): unknown[] {
    return this.tasks.map(() => BLANK);
  }
  add(name: string, fn: () => unknown, hooks?: TaskHooks): this {
    this.#tasks.set(name, new Task(this, name, fn, hooks));
    return this;
  }
  todo(): this {
    return this;
  }
  remove(name: string): this {
    this.#tasks.delete(name);
    return this;
  }
  getTask(name: string): Task | undefined {
    return this.#tasks.get(name);
  }
  async run(): Promise<Task[]> {
    await runRound(roundOf(this.tasks));
    return this.tasks;
  }
  runSync(): Task[] {
    runRound(roundOf(this.tasks), false);
    return this.tasks;
  }
  table(): unknown[] {
    return this.results;
  }
  async warmup(): Promise<void> {}
  reset(): void {}
}

export default Bench;
