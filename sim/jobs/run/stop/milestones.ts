// The trial counts at which a run looks at its results. They are fixed, and no chunk crosses one, so what a run decides
// there is the same on any number of workers.

export const FIRST_MILESTONE = 100;

/** Where the convergence is recorded: 100, 200, 500, 1,000, … */
export const COARSE_STEPS: readonly number[] = [10, 20, 50];
/** Where a target error is checked: about every 10%, the coarse steps among them. */
export const FINE_STEPS: readonly number[] = [
  10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 24, 26, 28, 30, 33, 36, 40, 45, 50, 55, 60, 65, 70, 75, 80, 90,
];

export function nextMilestone(steps: readonly number[], after: number): number {
  for (let scale = FIRST_MILESTONE / 10; ; scale *= 10) {
    const step = steps.find((candidate) => candidate * scale > after);
    if (step) return step * scale;
  }
}

export function isMilestone(steps: readonly number[], trials: number): boolean {
  return nextMilestone(steps, trials - 1) === trials;
}
