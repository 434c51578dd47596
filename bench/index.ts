// Every measured process imports this file through its suite, so the machinery is loaded only when it is called.

import { publicJob } from '../sim/jobs/job.ts';
import type { CompareDocument, ComparedCase, CountedCase } from './gate/documents.ts';
import {
  BENCH_OPTIONS,
  type BenchOptions,
  COMPARE_OPTIONS,
  COUNTS_OPTIONS,
  type CompareOptions,
  type CountsOptions,
  type Measure,
} from './gate/options.ts';

export { type BenchCase, type BenchSuite, defineBench } from './gate/define-bench.ts';
export type { BenchDocument, CompareDocument, HistoryDocument } from './gate/documents.ts';
export type { BenchOptions, CompareOptions, CountsOptions };

/** Times each case of a suite in processes of its own, as `shufflekit bench` does. */
export const runBench = publicJob('runBench', BENCH_OPTIONS, () => import('./gate/time-suite.ts'));

/** Compares two suite files, or one suite at two commits, as `shufflekit bench compare` does. */
export function compareBench(
  options: CompareOptions<'instructions'> & { measure: 'instructions' },
): Promise<CompareDocument<CountedCase>>;
export function compareBench(options: CompareOptions): Promise<CompareDocument>;
export function compareBench(options: CompareOptions<Measure>): Promise<CompareDocument<ComparedCase>>;
export async function compareBench(options: CompareOptions<Measure>): Promise<CompareDocument<ComparedCase>> {
  return publicJob('compareBench', COMPARE_OPTIONS, () => import('./gate/compare.ts'))(options);
}

/** Checks a suite's counts of work against a stored baseline, as `shufflekit bench counts` does. */
export const checkCounts = publicJob('checkCounts', COUNTS_OPTIONS, () => import('./gate/counts.ts'));
