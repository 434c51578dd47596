// Formatted by hand: the first use of Intl costs more start-up time than a whole `shufflekit hand`.

/** 1234567.5 as `1,234,567.5`, with exactly `decimals` decimals. */
export function formatFixed(value: number, decimals = 0): string {
  if (!(Math.abs(value) < 1e21)) return value.toPrecision(4);
  const [whole, fraction] = Math.abs(value).toFixed(decimals).split('.');
  const digits = whole!.replace(/\B(?=(\d{3})+$)/g, ',') + (fraction ? `.${fraction}` : '');
  return value < 0 && /[1-9]/.test(digits) ? `-${digits}` : digits;
}

/** At least `digits` significant digits, and no needless zeros. */
export function formatNumber(value: number, digits = 4): string {
  if (value !== 0 && Math.abs(value) < 1e-7) return value.toExponential(digits - 1);
  const text = formatFixed(value, decimalsFor(value, digits));
  return text.includes('.') && !text.includes('e') ? text.replace(/\.?0+$/, '') : text;
}

/** How many decimals show `digits` significant digits of `value`. */
export function decimalsFor(value: number, digits: number): number {
  if (value === 0 || !Number.isFinite(value)) return 0;
  return Math.min(Math.max(digits - 1 - Math.floor(Math.log10(Math.abs(value))), 0), 20);
}

/** Nearer than this to none (in units of the last decimal) or to all is only the error of floating point. */
const NOISE = { none: 1e-9, all: 1e-10 };

/** `decimals`, or as many more as keep a value from reading as none, or as `all`, when it is not. */
function honestDecimals(value: number, decimals: number, all = Infinity): number {
  const size = Math.abs(value);
  if (size < NOISE.none * 10 ** -decimals || Math.abs(size - all) < NOISE.all) return decimals;
  let enough = decimals;
  while (Number.isFinite(size) && [0, all].includes(Number(size.toFixed(enough)))) enough++;
  return enough;
}

/** As `formatFixed`, but 0.4 is never `0`. */
export function formatAmount(value: number, decimals: number): string {
  return formatFixed(value, honestDecimals(value, decimals));
}

/** Only none is `0%`, and only all is `100%`. */
export function formatPercent(share: number, decimals = 1): string {
  return `${formatFixed(100 * share, honestDecimals(100 * share, decimals, 100))}%`;
}

/** The same by significant digits, with no needless zeros. */
export function formatShare(share: number, digits = 4): string {
  const text = formatNumber(100 * share, digits);
  return text === '100' ? formatPercent(share, 0) : `${text}%`;
}

/** 1234567 as `1.23M`. */
export function formatCompact(value: number): string {
  const scales = [
    [1e12, 'T'],
    [1e9, 'B'],
    [1e6, 'M'],
    [1e3, 'k'],
  ] as const;
  const [scale, suffix] = scales.find(([least]) => Math.abs(value) >= least * 0.9995) ?? [1, ''];
  return formatNumber(value / scale, 3) + suffix;
}

export function formatSeconds(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole >= 3600) return `${formatFixed(Math.floor(whole / 3600))} h ${Math.floor((whole % 3600) / 60)} min`;
  if (whole >= 100) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  const units = [
    [1, 's'],
    [1e-3, 'ms'],
    [1e-6, 'µs'],
  ] as const;
  const [scale, unit] = units.find(([least]) => seconds >= least * 0.9995) ?? (seconds > 0 ? [1e-9, 'ns'] : [1, 's']);
  return `${formatNumber(seconds / scale, 3)} ${unit}`;
}

export function formatBytes(bytes: number): string {
  return `${formatNumber(bytes / 1e6, 3)} MB`;
}

/** `1 trial`, `2,000 trials`. */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatFixed(count)} ${count === 1 ? noun : plural}`;
}

/** `a, b and c`. */
export function formatList(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join();
}

/** `fullHouse` as `full house`. */
export function spellOut(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).trim();
}
