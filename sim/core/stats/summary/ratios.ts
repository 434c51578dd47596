import { add, type Dyadic } from './dyadic.ts';

/** For each ratio, the outcomes above and below its line. */
export type Ratios = Readonly<Record<string, readonly [string, string]>>;

/** What a ratio needs besides the summaries of its two outcomes: sums of products, in which null counts as 0. */
export interface RatioSummary {
  outcomes: readonly [string, string];
  product: Dyadic;
  /** Top, then bottom, each times the top and the bottom of the first point. Empty where points are not paired. */
  withFirst: Dyadic[];
}

export function mergeRatio(total: RatioSummary | undefined, later: RatioSummary): RatioSummary {
  if (!total) return later;
  const withFirst = total.withFirst.map((sum, index) => add(sum, later.withFirst[index]!));
  return { ...total, product: add(total.product, later.product), withFirst };
}
