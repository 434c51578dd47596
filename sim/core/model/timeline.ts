// Curves over time. The steps that are sampled are fixed in advance, so that every trial and worker uses the same ones,
// and thin out as they go, so that a trial of any length fills fewer than 1,700 of them.

/** What a trial sees of itself at one step. Numbers and booleans are charted, and objects may nest. */
export type Observation = { readonly [name: string]: unknown };

/** The fourth argument of `trial`, absent when a trial is played alone. The model decides what a step is, and counts them from 0. */
export interface Timeline {
  /**
   * Call at step 0 and then at each step that it returns. `playing` is false once the trial has come to its end. Of
   * several values for one step, the last counts.
   */
  record(step: number, observation: Observation | undefined, playing: boolean): number;
}

/** The name of the curve of the share of trials that are still going. */
export const PLAYING = 'playing';

export const DENSE_STEPS = 256;
const SLOTS_PER_DOUBLING = 32;

/** Every step up to 256, then 32 evenly spaced steps for each doubling. */
export const SAMPLED_STEPS: readonly number[] = listSampledSteps();

function listSampledSteps(): number[] {
  const steps = Array.from({ length: DENSE_STEPS }, (_, step) => step);
  for (let start = DENSE_STEPS; start < Number.MAX_SAFE_INTEGER; start *= 2) {
    for (let slot = 0; slot < SLOTS_PER_DOUBLING; slot++) steps.push(start + (slot * start) / SLOTS_PER_DOUBLING);
  }
  return steps;
}

/** The index of a sampled step, or else -1. */
export function slotOf(step: number): number {
  return step < DENSE_STEPS && step >>> 0 === step ? step : SAMPLED_STEPS.indexOf(step, DENSE_STEPS);
}

/** The step that is sampled after this slot's. The list holds doubles, which cost a trial's usual steps a conversion. */
export function stepAfter(slot: number): number {
  return slot < DENSE_STEPS ? slot + 1 : SAMPLED_STEPS[slot + 1]!;
}
