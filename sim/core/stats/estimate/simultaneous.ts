import { tQuantile } from './distributions.ts';
import { type Estimate, upperTail } from './intervals.ts';
import { type Bounds, UNBOUNDED } from './sample.ts';

/**
 * Widens intervals so that `count` of them hold together (Bonferroni). One that is missing or in doubt rules nothing out.
 */
export function widener(count: number, confidence: number): (estimate: Estimate & { doubt?: unknown }) => Bounds {
  const tail = 1 - upperTail(confidence);
  const factors = new Map<number, number>();
  return ({ n, mean, low, high, doubt }) => {
    if (mean === null || low === null || high === null || doubt) return UNBOUNDED;
    if (count <= 1 || low === high) return [low, high];
    const degrees = Math.max(n - 1, 1);
    if (!factors.has(n)) factors.set(n, tQuantile(tail / count, degrees) / tQuantile(tail, degrees));
    return [mean - (mean - low) * factors.get(n)!, mean + (high - mean) * factors.get(n)!];
  };
}
