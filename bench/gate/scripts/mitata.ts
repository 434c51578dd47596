// What a script gets when it imports `mitata`, in versions 0.1 and 1.
import type { BenchCase } from '../define-bench.ts';
import { BLANK, type Round, runRound } from './rounds.ts';

type Work = (...args: unknown[]) => unknown;
type Arguments = Record<string, unknown>;
/** What a generator yields to have each call's parameters made outside the timing. */
type Yielded = { bench?: Work; concurrency?: number } & Record<number, Work>;

let trials: B[] = [];
let groups: string[] = [];

export class B {
  readonly #groups = groups;
  readonly #work: Work;
  readonly #values: Record<string, unknown[]> = {};
  #name: string;

  constructor(name: string, work: Work) {
    this.#name = name;
    this.#work = work;
  }

  name(name: string): this {
    this.#name = name;
    return this;
  }
  args(name: string | unknown[] | Record<string, unknown[]>, values?: unknown[]): this {
    Object.assign(
      this.#values,
      typeof name === 'string' ? { [name]: values } : Array.isArray(name) ? { x: name } : name,
    );
    return this;
  }
  range(name: string, first: number, last: number, factor = 8): this {
    return this.args(
      name,
      series(first, last, (value) => value * factor),
    );
  }
  dense_range(name: string, first: number, last: number, step = 1): this {
    return this.args(
      name,
      series(first, last, (value) => value + step),
    );
  }
  gc = () => this;
  baseline = () => this;
  compact = () => this;
  highlight = () => this;

  async run(): Promise<unknown> {
    await runRound(this.round());
    return BLANK;
  }

  /** A case for each combination of arguments. */
  round(filter = /./): Round {
    if (!filter.test(this.#name)) return [];
    let combinations: Arguments[] = [{}];
    for (const [key, values] of Object.entries(this.#values)) {
      if (values) combinations = values.flatMap((value) => combinations.map((rest) => ({ ...rest, [key]: value })));
    }
    return combinations.map((args) => {
      const name = Object.keys(args).reduce((text, key) => text.split(`$${key}`).join(`${args[key]}`), this.#name);
      return [[...this.#groups, name].join(' > '), caseOf(this.#work, args)];
    });
  }
}

function series(first: number, last: number, next: (value: number) => number): number[] {
  const values: number[] = [];
  for (let value = first; value < last; value = next(value)) values.push(value);
  return [...values, last];
}

function caseOf(work: Work, args: Arguments): BenchCase {
  const refuse = (what: string): never => {
    throw new Error(`mitata's ${what} cannot be measured here. Yield the function to time from a generator.`);
  };
  if (!work.constructor.name.endsWith('GeneratorFunction')) {
    return work.length === 0 ? { run: work } : { run: () => refuse('loop over a state') };
  }
  let generator: Generator<Work | Yielded>;
  const benchCase: BenchCase = {
    run: work,
    async setup() {
      generator = work({ get: (key: string) => args[key] }) as typeof generator;
      const yielded = (await generator.next()).value;
      const timed: Work = typeof yielded === 'function' ? yielded : (yielded?.bench ?? refuse('manual timing'));
      if ((yielded.concurrency ?? args.concurrency ?? 1) > 1) refuse('concurrency');
      benchCase.run = timed;
      if (timed.length === 0) return;
      const parameters: unknown[] = [];
      benchCase.beforeEach = async () => {
        for (let index = 0; index < timed.length; index++) parameters[index] = await yielded[index]();
      };
      benchCase.run = () => timed(...parameters);
    },
    teardown: () => generator.next(),
  };
  return benchCase;
}

export function bench(name: string | Work, work?: Work): B {
  const trial = typeof name === 'function' ? new B(name.name || 'anonymous', name) : new B(name, work!);
  trials.push(trial);
  return trial;
}

export function group(title: string | { name?: string } | Work, body?: Work): unknown {
  if (typeof title === 'function') return title();
  const [outer, name] = [groups, typeof title === 'string' ? title : title?.name];
  const leave = () => {
    groups = outer;
  };
  if (name) groups = [...outer, name];
  const result = body!();
  return result instanceof Promise ? result.then(leave) : leave();
}

export async function run({ filter }: { filter?: RegExp } = {}): Promise<unknown> {
  const round = trials.flatMap((trial) => trial.round(filter));
  trials = [];
  await runRound(round);
  return BLANK;
}

export const measure = (work: Work) => new B(work.name || 'anonymous', work).run();

/** Other modules could read this, so the compiler cannot drop the work behind it. */
export const sink: { value: unknown } = { value: undefined };

export function do_not_optimize(value: unknown): void {
  sink.value = value;
}

// The rest say only how to show results.
const plainly = (body: Work) => body();

export {
  bench as baseline,
  plainly as barplot,
  plainly as boxplot,
  plainly as compact,
  plainly as lineplot,
  plainly as summary,
};
