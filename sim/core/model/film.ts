// A replay is a film of recorded frames, so a page carries none of the model's code.
import type { Random } from '../random/random.ts';

export interface Frame {
  step: number;
  /** What led to this step, in words. */
  move?: string | undefined;
  /** Shown beside the picture. */
  values: Record<string, number | string | boolean | null>;
  /** Plain data for the painter. */
  scene?: unknown;
  /** What went wrong at this step. Such a frame is always kept. */
  trouble?: string | undefined;
}

export interface Staging {
  /** Who draws the scenes in the page: `shapes` or `arena`. With none there is no picture. */
  painter?: string | undefined;
  /** Plain data that all scenes share. */
  set?: unknown;
  /** For a trial in real time. */
  stepSeconds?: number | undefined;
}

export interface Camera {
  stage(staging: Staging): void;
  /** A long trial keeps only every second frame, or fourth, and so on. Shoot the last one whatever this says. */
  wants(step: number): boolean;
  shoot(frame: Frame): void;
}

/** All that decides a trial. `random` is the stream of that `seed` and `trial`. */
export interface Take<Params> {
  params: Params;
  // biome-ignore lint/suspicious/noExplicitAny: whatever the model's own `prepare` returned
  setup: any;
  random: Random;
  seed: string;
  trial: number;
}
