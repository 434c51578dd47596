// The sum of one outcome over the sum of another. Its error comes from the residuals, top - ratio × bottom.
import { add, type Dyadic, multiply, subtract, toDyadic, toNumber } from '../summary/dyadic.ts';
import type { RatioSummary } from '../summary/ratios.ts';
import { tQuantile } from './distributions.ts';
import { type Assessment, trustIn } from './doubt.ts';
import { upperTail, variance } from './intervals.ts';
import { type Sample, VALUES } from './sample.ts';

export interface RatioSample extends RatioSummary {
  top: Sample;
  bottom: Sample;
}

const TERMS_OF_A_SUM = { ...VALUES, ofNull: 0 };

/** Fieller's interval: every ratio at which Student's t finds the mean residual to be zero. */
export function assessRatio(sample: RatioSample, confidence: number): Assessment {
  const { top, bottom, product, outcomes } = sample;
  const n = top.trials;
  const [mean, total] = [ratioOf(sample), toNumber(bottom.summary.sum)];
  if (!Number.isFinite(mean)) return { n, mean: null, low: null, high: null };
  if (n < 2) return { n, mean, low: null, high: null };
  const t = tQuantile(upperTail(confidence), n - 1);
  const scaled = (sumOfProducts: number): number => ((sumOfProducts / total / total) * t * t * n) / (n - 1);
  const squares = residualSquares(sample);
  const lean = scaled(toNumber(subtract(product, times(mean, bottom.summary.sumOfSquares))));
  const firmness = 1 - scaled(variance({ ...bottom.summary, n }) * (n - 1));
  // The lower sum cannot be told from zero.
  if (!(firmness > 0)) return { n, mean, low: null, high: null };
  const root = Math.sqrt(lean * lean + firmness * scaled(squares));

  const error = Math.sqrt(squares);
  const [above, below] = [
    trustIn(top, { subject: outcomes[0], terms: TERMS_OF_A_SUM, leastError: error }),
    trustIn(bottom, {
      subject: outcomes[1],
      terms: TERMS_OF_A_SUM,
      leastError: mean === 0 ? Infinity : error / Math.abs(mean),
    }),
  ];
  return {
    n,
    mean,
    low: mean - (root + lean) / firmness,
    high: mean + (root - lean) / firmness,
    doubt: above.doubt ?? below.doubt,
    trialsToStop: Math.max(above.trialsToStop!, below.trialsToStop!),
  };
}

/** Between the estimates of one ratio at a later point and at the first. */
export function ratioCorrelation(later: RatioSample, first: RatioSample): number {
  const [tops, topBottom, bottomTop, bottoms] = later.withFirst as [Dyadic, Dyadic, Dyadic, Dyadic];
  const withTop = subtract(tops, times(ratioOf(later), bottomTop));
  const withBottom = subtract(topBottom, times(ratioOf(later), bottoms));
  const products = toNumber(subtract(withTop, times(ratioOf(first), withBottom)));
  const sign = later.bottom.summary.sum.mantissa > 0n === first.bottom.summary.sum.mantissa > 0n ? 1 : -1;
  return (sign * products) / Math.sqrt(residualSquares(later) * residualSquares(first));
}

const times = (factor: number, value: Dyadic): Dyadic => multiply(toDyadic(factor), value);

function ratioOf({ top, bottom }: RatioSample): number {
  // Adding 0 turns -0 into 0.
  return toNumber(top.summary.sum) / toNumber(bottom.summary.sum) + 0;
}

function residualSquares(sample: RatioSample): number {
  const { top, bottom, product } = sample;
  const ratio = ratioOf(sample);
  const rest = subtract(times(ratio, bottom.summary.sumOfSquares), times(2, product));
  return Math.max(toNumber(add(top.summary.sumOfSquares, times(ratio, rest))), 0);
}
