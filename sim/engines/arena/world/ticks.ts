/** An interval as a whole number of ticks, at least one. */
export function ticksIn(seconds: number, dt: number): number {
  return Math.max(1, Math.round(seconds / dt));
}
