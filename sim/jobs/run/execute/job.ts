import type { Files, Outcome } from '../../../core/model/model.ts';
import type { Params } from '../../../core/parameters/resolve.ts';
import type { PointSummary, Ratios } from '../../../core/stats/summary/summary.ts';
import type { Layer } from '../../../game/layers.ts';

/** With the model, all that decides the trials of a run. Plain JSON, so that it can travel. */
export interface Job {
  seed: string;
  /** The `modelVersion` to play. Default: today's. */
  version?: string | undefined;
  points: Params[];
  files: Files;
  /** Whether chunks also return each trial's outcome. */
  rows: boolean;
  /** The model's own included. */
  ratios?: Ratios | undefined;
  /** Plays these trials in place of the game's own. */
  layer?: Layer | undefined;
  /** For a job whose points are not known beforehand, and come with each chunk as visits. */
  study?: { settings: [string, unknown][]; varied: string[] } | undefined;
}

/** The trials from `start` up to, but not including, `end`, at every point. */
export interface Chunk {
  start: number;
  end: number;
  /** In a study these are played instead, and `start` and `end` only number the work. */
  visits?: Visit[] | undefined;
  /** Asks for each trial's value of this metric, in place of the visits' summaries. */
  sampled?: string | undefined;
  /** Marks and numbers, from 1, a chunk that is played as a check. It is a fault if a trial of it does not repeat. */
  again?: number | undefined;
}

/** Some trials at a point of a study: its settings, with these `values` for what it varies. */
export interface Visit extends Pick<Chunk, 'start' | 'end'> {
  values: unknown[];
  seed: string;
}

export interface Sample {
  /** `null` where a trial did not observe the metric. */
  values: (number | null)[];
  /** The first invariant that did not hold. */
  broken?: { invariant: string; message?: string | undefined; trial: number } | undefined;
}

export interface Place {
  point: number;
  trial: number;
}

/** The slots of a cursor, which shows another thread the place that is running now. */
export const CURSOR = { point: 0, trial: 1, length: 2 } as const;

/** A failure that running the trial again would repeat. */
export interface TrialFault extends Place {
  message: string;
  frames: string[];
  /** The trial only showed that the run cannot be made. */
  isRefusal?: boolean | undefined;
}

export interface ChunkSummary {
  summaries: PointSummary[];
  /** For each point, the outcome of each trial. */
  rows: Outcome[][];
  samples?: Sample[] | undefined;
  seconds: number;
}

export type ChunkResult = ChunkSummary | { fault: TrialFault };

/** Where chunks are computed: this thread, a pool, or other machines. */
export interface Executor {
  /** How many threads are at work now. */
  workers(): number;
  /** How many chunks to keep under way, so that no worker waits. */
  window(): number;
  /** How long a chunk should take for the cost of handing it out to vanish. */
  readonly chunkSeconds: number;
  execute(chunk: Chunk): Promise<ChunkResult>;
  /** A trial that is not ending, if one can be seen. */
  findStuckTrial?(): Promise<Place | undefined>;
  /** Abandons the chunks under way. */
  close(): Promise<void>;
}
