import { parseSeconds } from '../../sim/core/input/amount.ts';
import { describeEnvironment } from '../../sim/host/installation.ts';
import { countCase } from './counts.ts';
import type { BenchDocument } from './documents.ts';
import { instructions } from './measure/instructions.ts';
import { inspectCase } from './measure/start-case.ts';
import { time } from './measure/time.ts';
import { type BenchOptions, MEASURES, readChoice, readSuiteOptions, selectCases } from './options.ts';
import { openSuites } from './suites/open-suite.ts';

const DEFAULT_SECONDS = { time: 1, instructions: 20 };

export async function runBench(options: BenchOptions = {}): Promise<BenchDocument> {
  const startMs = performance.now();
  const { onProgress } = options;
  const request = readSuiteOptions(options);
  const { filter, settings, given } = request;
  const measure = readChoice('measure', MEASURES, options.measure);
  const seconds = parseSeconds('seconds', options.seconds ?? DEFAULT_SECONDS[measure]);
  const measurement = { time, instructions }[measure];
  await measurement.checkMachine?.();
  const selected = selectCases(await openSuites(request), filter);
  const cases = await measurement.measure(selected, seconds, { ...settings, onProgress }, async (info) => {
    const counted = await countCase(info, settings);
    const { bytesPerCall, looksEmpty } = await inspectCase(info, settings);
    return { ...counted, bytesPerCall, ...(looksEmpty && { looksEmpty }) };
  });
  return {
    format: 1,
    kind: 'bench',
    ...given,
    ...(measure !== 'time' && { measure }),
    seconds,
    cases,
    timing: { wallSeconds: (performance.now() - startMs) / 1000 },
    environment: describeEnvironment(),
  };
}
