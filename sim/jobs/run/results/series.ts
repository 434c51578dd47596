import type { PointResult } from '../../../core/documents/run.ts';
import { PLAYING, SAMPLED_STEPS } from '../../../core/model/timeline.ts';
import { estimateMean, estimateProportion } from '../../../core/stats/estimate/intervals.ts';
import { toNumber } from '../../../core/stats/summary/dyadic.ts';
import type { Series } from '../../../core/stats/summary/series.ts';

export function describeSeries(series: Series, trials: number, confidence: number): PointResult['series'] {
  const curves = [...series].map(([name, { isShare, slots }]) => {
    const items = slots.flatMap((moments, slot) => {
      // A trial that never reached a step is not playing at it.
      const n = name === PLAYING ? trials : moments.n;
      if (n === 0) return [];
      const estimate = isShare
        ? estimateProportion(toNumber(moments.sum), n, confidence)
        : estimateMean(moments, confidence);
      return { step: SAMPLED_STEPS[slot]!, ...estimate };
    });
    return [name, items];
  });
  return Object.fromEntries(curves);
}
