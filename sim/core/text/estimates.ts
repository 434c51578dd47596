import { decimalsFor, formatAmount, formatNumber, formatPercent, formatShare } from './numbers.ts';

interface Estimate {
  mean: number | null;
  low: number | null;
  high: number | null;
  doubt?: string | undefined;
  isExact?: true | undefined;
  /** The interval of a percentile may have no width though the outcome varies. */
  statistic?: string | undefined;
}

export interface EstimateText {
  value: string;
  interval: string;
  /** Formats another number, such as the exact value, to the same precision. */
  format(value: number): string;
}

/** Follows an estimate that is in doubt, and its interval. */
export const DOUBT_MARK = '?';
const EXACT_DIGITS = 9;
const MOST_DECIMALS = 14;
/** Of the half-width. A mean nearer than this to an end of its interval is at that end. */
const LEAST_SIDE = 1e-4;

/** An estimate with as many decimals as its interval supports: two digits of its half-width, and one of its shorter side. */
export function formatEstimate(
  { mean, low, high, doubt, statistic, isExact }: Estimate,
  { percent = false, signed = false } = {},
): EstimateText {
  const scale = percent ? 100 : 1;
  const halfWidth = low === null || high === null ? 0 : ((high - low) * scale) / 2;
  const shorterSide = mean === null ? 0 : Math.min(mean - (low ?? mean), (high ?? mean) - mean) * scale;
  const hasSide = shorterSide > LEAST_SIDE * halfWidth;
  const decimals = Math.max(decimalsFor(halfWidth, 2), hasSide ? decimalsFor(shorterSide, 1) : 0);
  function format(value: number): string {
    const fixed = halfWidth > 0 && decimals <= MOST_DECIMALS && value !== 0;
    const [byDecimals, byDigits] = percent ? [formatPercent, formatShare] : [formatAmount, formatNumber];
    const text = fixed ? byDecimals(value, decimals) : byDigits(value, isExact ? EXACT_DIGITS : 6);
    return signed && value > 0 ? `+${text}` : text;
  }
  if (mean === null) return { value: 'not observed', interval: '', format };
  if (low === null || high === null) return { value: format(mean), interval: 'too few trials', format };
  if (isExact) return { value: format(mean), interval: 'exact', format };
  const interval = low === high && !statistic ? 'constant' : `${format(low)} to ${format(high)}`;
  const mark = doubt ? DOUBT_MARK : '';
  return { value: format(mean) + mark, interval: interval + mark, format };
}

/** The true value that stands beside an estimate, or nothing. */
export function formatExact({ exact }: { exact?: number | undefined } = {}, { percent = false } = {}): string {
  return exact === undefined ? '' : (percent ? formatShare : formatNumber)(exact, 6);
}

export function intervalTitle(confidence: number): string {
  return `${formatNumber(100 * confidence, 8)}% interval`;
}

/** Whether the interval of a difference lies wholly on one side of zero. */
export function excludesZero({ low, high }: Estimate): boolean {
  return low !== null && high !== null && (low > 0 || high < 0);
}

export function formatOneIn(share: number): string {
  return share > 0 ? formatNumber(1 / share, 3) : '';
}
