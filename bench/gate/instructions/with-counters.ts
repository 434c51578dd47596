// Node takes longer to start under valgrind than a case takes to count, so a process counts several cases of one file.
// Each gets a fresh copy of the file and of the sources that it imports; only installed packages are shared.
import { setMaxListeners } from 'node:events';
import { usableCores } from '../../../sim/host/cores.ts';
import type { Control } from '../../../sim/host/progress.ts';
import { setUp } from '../measure/start-case.ts';
import type { ProcessSettings } from '../measure/suite-process.ts';
import type { Case } from '../suites/open-suite.ts';
import { Counter } from './counter.ts';

const MOST_CASES_IN_A_PROCESS = 8;

export type CountingSettings = ProcessSettings & Pick<Control, 'onProgress'>;

/** Runs `count` for each job, which is one case on each of its sides, on as many cores as there are. */
export async function withCounters<Job extends Case[], Result>(
  jobs: Job[],
  settings: CountingSettings,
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
