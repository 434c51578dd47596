// Every measured process imports this file through its suite, so the machinery is loaded only when it is called.

import { checkOptions } from '../sim/core/input/check-options.ts';
import { asJob } from '../sim/host/files/job.ts';
import type { CompareOptions } from './gate/compare-options.ts';
import type { BenchDocument, CompareDocument, ComparedCase, CountedCase } from './gate/documents.ts';
import type { BenchOptions, CountsOptions, Measure } from './gate/options.ts';

export { type BenchCase, type BenchSuite, defineBench } from './gate/define-bench.ts';
export type { BenchDocument, CompareDocument, HistoryDocument } from './gate/documents.ts';
export type { BenchOptions, CompareOptions, CountsOptions };

const SUITE = 'file builtIn define setup config filter timeout signal onProgress onNotice';
const COMPARE = 'baseFile baseRef mergeBase accept prepare suite suiteFiles profile profileFolder threshold strict';

/** Times each case of a suite in processes of its own, as `shufflekit bench` does. */
export async function runBench(options: BenchOptions = {}): Promise<BenchDocument> {
  checkOptions('runBench', options, `${SUITE} measure seconds`);
  return asJob(async () => (await import('./gate/time-suite.ts')).timeSuite(options));
}

/** Compares two suite files, or one suite at two commits, as `shufflekit bench compare` does. */
export function compareBench(
  options: CompareOptions<'instructions'> & { measure: 'instructions' },
): Promise<CompareDocument<CountedCase>>;
export function compareBench(options: CompareOptions): Promise<CompareDocument>;
export function compareBench(options: CompareOptions<Measure>): Promise<CompareDocument<ComparedCase>>;
export async function compareBench(options: CompareOptions<Measure>): Promise<CompareDocument<ComparedCase>> {
  checkOptions('compareBench', options, `${SUITE} ${COMPARE} measure seconds`);
  return asJob(async () => (await import('./gate/compare.ts')).compare(options));
}

/** Checks a suite's counts of work against a stored baseline, as `shufflekit bench counts` does. */
export async function checkCounts(options: CountsOptions): Promise<BenchDocument> {
  checkOptions('checkCounts', options, `${SUITE} baseline update`);
  return asJob(
    async () => (await import('./gate/counts.ts')).countSuite(options),
    [options?.update && options.baseline],
  );
}
