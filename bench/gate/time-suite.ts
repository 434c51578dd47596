import { parseSeconds } from '../../sim/core/input/amount.ts';
import { describeEnvironment } from '../../sim/host/installation.ts';
import { countCase } from './counts.ts';
import type { BenchDocument, CaseResult, CaseTiming } from './documents.ts';
import { countInstructions } from './instructions/count-instructions.ts';
import { requireValgrind } from './instructions/counter.ts';
import { inspectCase, withCase } from './measure/start-case.ts';
import type { ProcessSettings } from './measure/suite-process.ts';
import { type BenchOptions, MEASURES, readChoice, readSuiteOptions, selectCases } from './options.ts';
import { CONFIDENCE } from './statistics/judge.ts';
import { FEWEST_VALUES, trimmedGeometricMean } from './statistics/trimmed-mean.ts';
import { type Case, openSuites } from './suites/open-suite.ts';

const DEFAULT_SECONDS = { time: 1, instructions: 20 };
// Two processes of the same code differ by more than the samples within one, so an honest interval needs several.
const PROCESSES = FEWEST_VALUES;

export async function runBench(options: BenchOptions = {}): Promise<BenchDocument> {
  const startMs = performance.now();
  const { onProgress } = options;
  const request = readSuiteOptions(options);
  const { filter, settings, given } = request;
  const measure = readChoice('measure', MEASURES, options.measure);
  const seconds = parseSeconds('seconds', options.seconds ?? DEFAULT_SECONDS[measure]);
  const counting = measure === 'instructions';
  if (counting) await requireValgrind();
  const selected = selectCases(await openSuites(request), filter);
  const cases: CaseResult[] = [];
  for (const info of selected) {
    if (!counting) onProgress?.({ done: cases.length, total: selected.length });
    const counted = await countCase(info, settings);
    const { bytesPerCall, looksEmpty } = await inspectCase(info, settings);
    const timing = counting ? {} : { timing: await timeCase(info, seconds, settings) };
    cases.push({ ...counted, ...timing, bytesPerCall, ...(looksEmpty && { looksEmpty }) });
  }
  const counts = counting ? await countInstructions(selected, seconds, { ...settings, onProgress }) : [];
  for (const [index, instructions] of counts.entries()) cases[index]!.instructions = instructions;
  return {
    format: 1,
    kind: 'bench',
    ...given,
    ...(counting && { measure }),
    seconds,
    cases,
    timing: { wallSeconds: (performance.now() - startMs) / 1000 },
    environment: describeEnvironment(),
  };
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
