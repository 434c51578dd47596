import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { InputError, RunError } from '../../../sim/core/input/errors.ts';
import { usableCores } from '../../../sim/host/cores.ts';
import { scratchFolder } from '../../../sim/host/user-code/bundle.ts';
import { MARK_FUNCTION } from '../child/marks.ts';
import { EXPOSE_COLLECTOR } from '../child/meter.ts';
import type { Case } from '../suites/open-suite.ts';
import type { Settings } from './measurement.ts';
import { setUp, startCase } from './start-case.ts';
import type { ProcessSettings, SuiteProcess } from './suite-process.ts';

// Node takes longer to start under valgrind than a case takes to count, so a process counts several cases of one file.
// Each gets a fresh copy of the file and of the sources that it imports; only installed packages are shared.

const MOST_CASES_IN_A_PROCESS = 8;

/** Runs `count` for each job, which is one case on each of its sides, on as many cores as there are. */
export async function withCounters<Job extends Case[], Result>(
  jobs: Job[],
  settings: Settings,
  count: (job: Job, counters: Counter[]) => Promise<Result>,
): Promise<Result[]> {
  const lanes = Math.ceil(usableCores() / (jobs[0]?.length ?? 1));
  const groups = groupsOf(jobs, Math.min(Math.ceil(jobs.length / lanes), MOST_CASES_IN_A_PROCESS));
  const results = new Map<Job, Result>();
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(settings.signal ? [settings.signal] : [])]);
  setMaxListeners(0, signal);

  async function countGroup(group: Job[]): Promise<void> {
    const counters = group[0]!.map((info) => new Counter(info, { ...settings, signal }));
    const each = (ask: (counter: Counter, side: number) => Promise<unknown>) => Promise.all(counters.map(ask));
    try {
      for (const [index, job] of group.entries()) {
        settings.onProgress?.({ done: results.size, total: jobs.length });
        await each(async (counter, side) => {
          await setUp(counter.child, job[side]!);
          await counter.child.ask('prepareToMark');
          counter.skipMarks();
        });
        results.set(job, await count(job, counters));
        await each(({ child }) => child.ask('tearDown'));
        // Sides that drew unequal amounts of random numbers would build unlike fixtures for the next case.
        const isInStep = new Set(await each(({ child }) => child.ask('drawRandom'))).size === 1;
        if (isInStep || index === group.length - 1) continue;
        groups.unshift(group.slice(index + 1));
        break;
      }
    } finally {
      await each(({ child }) => child.end());
    }
  }
  async function runLane(): Promise<void> {
    while (groups.length > 0) await countGroup(groups.shift()!);
  }
  await Promise.all(Array.from({ length: lanes }, () => runLane().catch((error) => failure.abort(error))));
  failure.signal.throwIfAborted();
  return jobs.map((job) => results.get(job)!);
}

function groupsOf<Job extends Case[]>(jobs: Job[], size: number): Job[][] {
  const groups: Job[][] = [];
  for (const job of jobs) {
    const group = groups.at(-1);
    const { suite } = job[0]!;
    const fits = group && group.length < size && group[0]![0]!.suite === suite && suite.loadsAfresh;
    if (fits) group.push(job);
    else groups.push([job]);
  }
  return groups;
}

const VALGRIND = [
  'valgrind',
  '--command-line-only=yes',
  '--tool=callgrind',
  '--quiet',
  '--vgdb=no',
  // Most of a run is spent translating code that runs once, and on detail that nobody reads.
  '--vex-iropt-level=1',
  '--separate-recs=1',
  '--read-inline-info=no',
  // V8 writes code as it runs.
  '--smc-check=all-non-file',
  `--dump-before=${MARK_FUNCTION}`,
];
// Nothing may depend on the clock, on chance or on another thread.
const PREDICTABLE = [
  '--predictable',
  '--hash-seed=1',
  '--random-seed=1',
  '--no-minor-gc-task',
  '--no-incremental-marking',
];
// Garbage is collected between batches, and the heap is large enough for none to be within one. A collection costs by
// what is alive at that instant, and like calls meet it at the same instant each time: 3% more work could read as 35%.
const ROOMY = [
  EXPOSE_COLLECTOR,
  '--min-semi-space-size=128',
  '--max-semi-space-size=128',
  '--initial-old-space-size=1024',
];

// valgrind is this much slower at the least. A case that hangs was found before, at full speed.
const PATIENCE = 20;

interface BatchCount {
  perCall: number;
  /** All that the process did meanwhile, the preparing of calls included. */
  spent: number;
}

export async function requireValgrind(): Promise<void> {
  await promisify(execFile)('valgrind', ['--version']).catch(() => {
    throw new InputError(
      '--measure instructions needs valgrind on the PATH. Install it with `sudo apt-get install valgrind` (Debian, ' +
        "Ubuntu, GitHub's Linux runners), `sudo dnf install valgrind` or `apk add valgrind`. On macOS and Windows, " +
        'run in a Linux container, or use --measure time.',
    );
  });
}

/** A process under valgrind, which writes a numbered file at each mark: the instructions since the one before. */
export class Counter {
  readonly child: SuiteProcess;
  readonly #files = join(scratchFolder(), randomUUID());
  #marks = 0;

  constructor(first: Case, settings: ProcessSettings) {
    const under = [...VALGRIND, `--callgrind-out-file=${this.#files.replaceAll('%', '%%')}`];
    const timeoutSeconds = settings.timeoutSeconds * PATIENCE;
    this.child = startCase(first, { ...settings, timeoutSeconds, under, nodeFlags: [...PREDICTABLE, ...ROOMY] });
  }

  /** Drops whatever marks the user's own code has made so far. */
  skipMarks(): void {
    this.#readMarks();
  }

  async count(calls: number): Promise<BatchCount> {
    const marked = await this.child.ask('runMarked', calls);
    const counts = this.#readMarks();
    if (counts.length !== 2 * marked.stretches || !counts.every(Number.isFinite)) {
      throw new RunError(
        `${this.child.subject} cannot be counted: it calls os.getPriority, or valgrind wrote no count`,
      );
    }
    const inside = counts.reduce((total, count, index) => total + (index % 2) * count, 0);
    const outside = counts.reduce((total, count) => total + count, 0) - inside;
    return { perCall: inside / marked.calls, spent: inside + outside };
  }

  #readMarks(): number[] {
    const counts: number[] = [];
    for (; ; this.#marks++) {
      const path = `${this.#files}.${this.#marks + 1}`;
      if (!existsSync(path)) return counts;
      counts.push(Number(/^(?:summary|totals): (\d+)/m.exec(readFileSync(path, 'latin1'))?.[1]));
      rmSync(path);
    }
  }
}
