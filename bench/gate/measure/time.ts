import type { CaseTiming, TimedCase } from '../documents.ts';
import { CONFIDENCE, judge } from '../statistics/judge.ts';
import { FEWEST_VALUES, trimmedGeometricMean } from '../statistics/trimmed-mean.ts';
import type { Case } from '../suites/open-suite.ts';
import { measurePair } from './measure-pair.ts';
import { type Gate, type Measurement, type Settings, type Two, termsOf } from './measurement.ts';
import { withCase } from './start-case.ts';
import type { ProcessSettings } from './suite-process.ts';

// Two processes of the same code differ by more than the samples within one, so an honest interval needs several.
const PROCESSES = FEWEST_VALUES;

export const time: Measurement = {
  measure: (cases, seconds, settings, survey) =>
    oneByOne(cases, settings, async (info) => ({
      ...(await survey(info)),
      timing: await timeCase(info, seconds, settings),
    })),
  compare: (pairs, gate, settings) => oneByOne(pairs, settings, (pair) => compareTimes(pair, gate, settings)),
};

/** Cases that were timed side by side would slow each other. */
async function oneByOne<Job, Result>(jobs: Job[], { onProgress }: Settings, work: (job: Job) => Promise<Result>) {
  const results: Result[] = [];
  for (const job of jobs) {
    onProgress?.({ done: results.length, total: jobs.length });
    results.push(await work(job));
  }
  return results;
}

async function timeCase(info: Case, seconds: number, settings: ProcessSettings): Promise<CaseTiming> {
  const secondsEach = seconds / PROCESSES;
  const patient = { ...settings, timeoutSeconds: settings.timeoutSeconds + secondsEach };
  const processes: CaseTiming['processes'] = [];
  let peakMemoryBytes = 0;
  while (processes.length < PROCESSES) {
    await withCase(info, patient, async (child) => {
      await child.ask('warmUp');
      processes.push(await child.ask('sample', secondsEach));
      peakMemoryBytes = Math.max(peakMemoryBytes, await child.ask('peakMemoryBytes'));
    });
  }
  const rates = processes.map(({ secondsPerCall }) => info.unitsPerCall / secondsPerCall);
  const { value, low, high } = trimmedGeometricMean(rates, 1 - CONFIDENCE);
  return { secondsPerCall: info.unitsPerCall / value, unitsPerSecond: value, low, high, peakMemoryBytes, processes };
}

/** Measures fresh pairs of processes until the verdict is clear or the budget is spent. Waiting for a core is free. */
async function compareTimes(pair: Two<Case>, gate: Gate, settings: ProcessSettings): Promise<TimedCase> {
  const { name, unit, threshold, baseUnits, scale } = termsOf(pair, gate);
  const startMs = performance.now();
  const baseRates: number[] = [];
  const pairRatios: number[] = [];
  for (let spent = 0; ; ) {
    const { secondsPerCall, spentSeconds } = await measurePair(pair, settings);
    const [base, head] = secondsPerCall;
    spent += spentSeconds;
    baseRates.push(baseUnits / base);
    pairRatios.push((scale * head) / base);
    if (pairRatios.length < FEWEST_VALUES) continue;

    const judgement = judge(pairRatios, threshold, gate.cases);
    if (judgement.verdict === 'inconclusive' && spent < gate.budgetSeconds) continue;

    const baseUnitsPerSecond = trimmedGeometricMean(baseRates, 1 - CONFIDENCE).value;
    const headUnitsPerSecond = baseUnitsPerSecond / judgement.ratio;
    const wallSeconds = (performance.now() - startMs) / 1000;
    const timing = { baseUnitsPerSecond, headUnitsPerSecond, pairRatios, wallSeconds };
    return { name, ...judgement, threshold, unit, timing };
  }
}
