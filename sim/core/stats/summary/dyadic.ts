/** An exact binary fraction, `mantissa × 2^exponent`. Every double is one, and so is any sum or product of them. */
export interface Dyadic {
  readonly mantissa: bigint;
  readonly exponent: number;
}

export const ZERO: Dyadic = { mantissa: 0n, exponent: 0 };

const QUOTIENT_BITS = 80;
const bits = new DataView(new ArrayBuffer(8));

export function toDyadic(value: number): Dyadic {
  let [scaled, exponent] = [value, 0];
  for (; !Number.isInteger(scaled); exponent -= 16) scaled *= 0x1_0000;
  return { mantissa: BigInt(scaled), exponent };
}

export function add(a: Dyadic, b: Dyadic): Dyadic {
  const exponent = Math.min(a.exponent, b.exponent);
  return {
    mantissa: (a.mantissa << BigInt(a.exponent - exponent)) + (b.mantissa << BigInt(b.exponent - exponent)),
    exponent,
  };
}

export function multiply(a: Dyadic, b: Dyadic): Dyadic {
  return { mantissa: a.mantissa * b.mantissa, exponent: a.exponent + b.exponent };
}

export function subtract(a: Dyadic, b: Dyadic): Dyadic {
  return add(a, { mantissa: -b.mantissa, exponent: b.exponent });
}

/** The double nearest to `value / divisor`, for a positive divisor. */
export function toNumber({ mantissa, exponent }: Dyadic, divisor = 1n): number {
  if (mantissa < 0n) return -toNumber({ mantissa: -mantissa, exponent }, divisor);
  if (mantissa === 0n) return 0;
  const shift = QUOTIENT_BITS - mantissa.toString(2).length + divisor.toString(2).length;
  const [top, bottom] = shift > 0 ? [mantissa << BigInt(shift), divisor] : [mantissa, divisor << BigInt(-shift)];
  // A remainder sets the last bit, so that a value just above a tie does not round as the tie would.
  const quotient = Number((top / bottom) | (top % bottom === 0n ? 0n : 1n));
  const scale = exponent - shift;
  return quotient * powerOfTwo(scale >> 1) * powerOfTwo(scale - (scale >> 1));
}

function powerOfTwo(exponent: number): number {
  bits.setBigUint64(0, BigInt(Math.min(Math.max(exponent + 1023, 0), 2047)) << 52n);
  return bits.getFloat64(0);
}
