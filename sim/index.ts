export { z } from 'zod';
export type { Metric, PointResult, ReplayDocument, RunDocument } from './documents/run.ts';
export { InputError, RunError } from './input/errors.ts';
export { defineModel, type Model, type Outcome } from './models/model.ts';
export { rpg } from './models/rpg.ts';
export { createRandom, type Random } from './random/random.ts';
export type { RunOptions } from './run/options.ts';
export type { Progress } from './run/progress.ts';
export { type ReplayOptions, replay, run } from './run/public.ts';
