import { InputError } from '../../../sim/core/input/errors.ts';
import type { BenchCase } from '../define-bench.ts';
import type { CaseResult } from '../documents.ts';
import type { Batch } from './batch.ts';
import { collectGarbage } from './collect-garbage.ts';
import { type BundledSuite, loadCases } from './load-cases.ts';
import { runMarked } from './marks.ts';
import { freshBatch } from './meter.ts';
import { peakMemoryBytes } from './process-meters.ts';
import { sample, secondsOf, warmUp } from './timing.ts';

const DEFAULT_WARMUP_SECONDS = 0.2;

export interface CaseInfo {
  name: string;
  unit: string;
  unitsPerCall: number;
  threshold?: number | undefined;
  warmupSeconds: number;
  hasCounts: boolean;
}

let benchCase: BenchCase;
let state: unknown;
let batch: Batch;
let roughSecondsPerCall: number;

/** What the parent may ask for. Arguments and results travel as JSON. */
export const commands = {
  async list(suite: BundledSuite): Promise<CaseInfo[]> {
    return [...(await loadCases(suite))].map(([name, given]) => ({
      name,
      unit: given.unit ?? 'calls',
      unitsPerCall: given.unitsPerCall ?? 1,
      threshold: given.threshold,
      warmupSeconds: given.warmupSeconds ?? DEFAULT_WARMUP_SECONDS,
      hasCounts: given.counts !== undefined,
    }));
  },

  async setUp(suite: BundledSuite, name: string): Promise<void> {
    const found = (await loadCases(suite, name)).get(name);
    if (!found) throw new InputError('the suite has other names each time it is loaded');
    benchCase = found;
    state = await benchCase.setup?.();
  },

  async count(): Promise<CaseResult['counts']> {
    await benchCase.beforeEach?.(state);
    const entries = Object.entries((await benchCase.counts?.(state)) ?? {});
    if (entries.length === 0 || !entries.every(([, value]) => Number.isFinite(value))) {
      throw new InputError('counts must return an object of numbers, such as { nodes: 120 }');
    }
    return entries.map(([name, value]) => ({ name, value }));
  },

  async warmUp(): Promise<{ roughSecondsPerCall: number; isAsync: boolean }> {
    batch = await freshBatch(benchCase, state);
    roughSecondsPerCall = await warmUp(batch, benchCase.warmupSeconds ?? DEFAULT_WARMUP_SECONDS);
    return { roughSecondsPerCall, isAsync: batch.isAsync };
  },
  collectGarbage,
  slice: (calls: number) => secondsOf(batch, calls),
  sample: (seconds: number) => sample(batch, roughSecondsPerCall, seconds),
  inspect: async () => (await import('./inspect.ts')).inspect(batch, roughSecondsPerCall),
  peakMemoryBytes,

  /** In place of `warmUp`, which goes by the clock. */
  async prepareToMark(): Promise<void> {
    batch = await freshBatch(benchCase, state);
  },
  runMarked: (calls: number) => runMarked(batch, calls),

  /** Tells whether two processes are still at the same place in one stream of random numbers. */
  drawRandom: () => Math.random(),

  configure: async (file: string) => (await import('./vite.ts')).configure(file),
  resolveId: async (name: string, importer: string) => (await import('./vite.ts')).resolveId(name, importer),
  compile: async (id: string) => (await import('./vite.ts')).compile(id),

  startProfile: async () => (await import('./profiler.ts')).startProfile(),
  stopProfile: async () => (await import('./profiler.ts')).stopProfile(),

  async tearDown(): Promise<void> {
    await benchCase.teardown?.(state);
  },
};

export type Commands = typeof commands;
