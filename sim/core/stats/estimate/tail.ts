// What values that no trial gave would do to an average.
import type { Metric } from '../../documents/run.ts';
import { totalOf } from '../../sums.ts';
import { formatCount, formatNumber } from '../../text/numbers.ts';
import { toNumber } from '../summary/dyadic.ts';
import type { NumberSummary } from '../summary/summary.ts';
import { variance } from './intervals.ts';
import { ROUNDING_NOISE, type Unseen, within } from './sample.ts';

/** Where the values of a sample lie. */
export interface Extent {
  n: number;
  mean: number;
  deviation: number;
  min: number;
  max: number;
}

/** Every sample of a mild shape lacks some values just past its range, and its interval allows for those. */
const FAR_DEVIATIONS = 4;
/** In standard errors. Values that together move an average by less cannot cost it one point of coverage. */
const HARMLESS_SHIFT = 0.25;
/** A constant has no error to compare with, and is let off for a shift below this share of it, or of 1. */
const HARMLESS_TO_A_CONSTANT = 1e-9;
/** With so many of them in a sample, Student's interval holds. */
const ENOUGH_EVENTS = 40;

export function extentOf(summary: NumberSummary): Extent {
  const { n, min, max, sum } = summary;
  return { n, min, max, mean: toNumber(sum, BigInt(n)), deviation: n > 1 ? Math.sqrt(variance(summary)) : 0 };
}

export function isFar({ min, max, deviation }: Extent, value: number): boolean {
  return Math.max(value - max, min - value) > FAR_DEVIATIONS * deviation + ROUNDING_NOISE * Math.max(-min, max);
}

/** The most that the mean may be moved. */
export function harmlessShift({ n, mean, deviation }: Pick<Extent, 'n' | 'mean' | 'deviation'>): number {
  if (deviation > ROUNDING_NOISE * Math.max(Math.abs(mean), 1)) return (HARMLESS_SHIFT * deviation) / Math.sqrt(n);
  return HARMLESS_TO_A_CONSTANT * Math.max(Math.abs(mean), 1);
}

/**
 * Why far values put an average in doubt, if they move it by more than is `harmless`. `stepOf` gives how far a value's
 * term lies from the average.
 */
export function farValues(
  extent: Extent,
  unseen: readonly Unseen[],
  { trials, subject = 'it', harmless = harmlessShift(extent), stepOf = (value: number) => value - extent.mean }: Terms,
): { sentence: string; trialsNeeded: number; tail: NonNullable<Metric['tail']> } | undefined {
  const { n, mean, min, max } = extent;
  // Only the part past the range: a long, smooth tail is always cut short, and the interval allows for that much.
  const excessOf = (value: number) => stepOf(value) - stepOf(within([min, max], value));
  const shiftOf = ({ value, probability }: Unseen) => (probability * excessOf(value) * trials) / n;
  const sizeOf = (values: Unseen[]) => totalOf(values, (it) => Math.abs(shiftOf(it)));
  const farIn = (values: Unseen[]) => values.filter(({ value }) => isFar(extent, value));
  const [below, above] = [unseen.filter(({ value }) => value < min), unseen.filter(({ value }) => value > max)];
  const side = sizeOf(farIn(above)) >= sizeOf(farIn(below)) ? above : below;
  const far = farIn(side).sort((a, b) => Math.abs(b.value - mean) - Math.abs(a.value - mean));
  const size = sizeOf(far);
  if (!(size > harmless)) return undefined;

  // The value from which on they make half of the shift.
  let reached = 0;
  const { value } = far.find((it) => {
    reached += Math.abs(shiftOf(it));
    return reached >= size / 2;
  })!;
  const alike = far.filter((it) => Math.abs(it.value - mean) >= Math.abs(value - mean) / 2);
  const rate = totalOf(alike, (it) => it.probability);
  const amount = alike.every((it) => it.value === value) ? formatNumber(value) : `about ${roughly(value, 3)}`;
  const tail = {
    value: far[0]!.value,
    probability: totalOf(side, (it) => it.probability),
    mean: mean + totalOf([...below, ...above], ({ value, probability }) => (probability * (value - mean) * trials) / n),
  };
  const found = `About 1 trial in ${roughly(1 / rate, 2)} makes ${subject} ${amount}, which ${formatCount(trials, 'trial')} never showed`;
  // Enough digits to tell it from the sample's own mean.
  const digits = Math.min(Math.max(Math.ceil(Math.log10(Math.abs(mean / (tail.mean - mean)))) + 2, 3), 12) || 3;
  const sentence = `${found}. With those counted, ${subject === 'it' ? 'the mean is' : `${subject} averages`} about ${roughly(tail.mean, digits)}`;
  return { sentence, trialsNeeded: ENOUGH_EVENTS / rate, tail };
}

interface Terms {
  trials: number;
  subject?: string;
  harmless?: number;
  stepOf?(value: number): number;
}

const roughly = (value: number, digits: number): string => formatNumber(Number(value.toPrecision(digits)), digits);
