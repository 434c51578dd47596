const SERIES_TERMS = 12;

/** ln x for a finite x above 0, from arithmetic alone: `Math.log` may round differently on another engine. */
export function naturalLog(x: number): number {
  let doublings = 0;
  let scaled = x;
  for (; scaled < Math.SQRT1_2; doublings--) scaled *= 2;
  for (; scaled > Math.SQRT2; doublings++) scaled /= 2;
  // ln s = 2 artanh((s - 1) / (s + 1)), and the ratio is at most 0.172 here, so the series converges fast.
  const ratio = (scaled - 1) / (scaled + 1);
  let series = 0;
  for (let term = SERIES_TERMS - 1; term >= 0; term--) series = series * ratio * ratio + 1 / (2 * term + 1);
  return 2 * ratio * series + doublings * Math.LN2;
}
