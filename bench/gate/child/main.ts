// The process in which a case is measured. Thousands are started in a long comparison, so it imports very little.

import { InputError, messageOf, RunError } from '../../../sim/core/input/errors.ts';
import { userFrames } from '../../../sim/host/user-code/import-bundle.ts';
import type { BenchCase } from '../define-bench.ts';
import type { CaseResult } from '../documents.ts';
import { HELD } from '../scripts/rounds.ts';
import type { Batch } from './batch.ts';
import { type BundledSuite, loadCases } from './load-cases.ts';
import { runMarked } from './marks.ts';
import { collectGarbage, freshBatch } from './meter.ts';
import { peakMemoryBytes, processorSeconds, unqueuedSeconds } from './process-meters.ts';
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

export interface Request {
  command: keyof Commands;
  args: unknown[];
}

export interface Failure {
  name: string;
  message: string;
  frames: readonly string[];
}

export type Reply = { value: unknown; spentSeconds: number } | { failure: Failure };

function failureOf(error: unknown): Failure {
  const frames = error instanceof RunError ? error.frames : userFrames(error);
  return { name: error instanceof Error ? error.name : 'Error', message: messageOf(error), frames };
}

function reply(message: Reply): void {
  process.send!(message, undefined, undefined, (error) => error && process.exit(1));
}

// What starting and the commands so far would have taken on an idle machine.
let spentSeconds = processorSeconds();

process.on('message', async ({ command, args }: Request) => {
  const before = unqueuedSeconds();
  const value = await Reflect.apply(commands[command], undefined, args);
  spentSeconds += Math.max(unqueuedSeconds() - before, 0);
  reply({ value, spentSeconds });
});
// This also catches what a case throws from a timer, or leaves in a promise that nobody awaits.
for (const event of ['uncaughtException', 'unhandledRejection']) {
  process.on(event, (error) => error === HELD || reply({ failure: failureOf(error) }));
}
process.on('disconnect', () => process.exit());
