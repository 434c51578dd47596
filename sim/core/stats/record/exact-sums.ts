// The sum and the sum of squares of many doubles, with no rounding at all, so that neither their order nor their split
// into chunks can change a result. A significand is cut into three limbs of 18 bits. Among values with one exponent,
// limbs and their products add up exactly in doubles for thousands of steps; only then is BigInt needed.
import { add, type Dyadic, multiply, toDyadic, ZERO } from '../summary/dyadic.ts';

const LIMB_BITS = 18;
const LIMB_MASK = (1 << LIMB_BITS) - 1;
// A step adds less than 2³⁸ to a total, which is exact below 2⁵³.
const MOST_PENDING = 1 << 15;
const SUM_TERMS = 3;
const SQUARE_TERMS = 5;
// A double is its 53-bit significand × 2^(exponent field - 1075).
const EXPONENT_BIAS = 1075;

const bits = new DataView(new ArrayBuffer(8));

export class ExactSums {
  #sum = ZERO;
  #sumOfSquares = ZERO;
  #pending = 0;
  readonly #termsByExponent = new Map<number, Float64Array>();

  add(value: number): void {
    bits.setFloat64(0, value);
    const upper = bits.getInt32(0);
    const lower = bits.getInt32(4);
    const field = (upper >>> 20) & 0x7ff;
    const low = lower & LIMB_MASK;
    const middle = (lower >>> LIMB_BITS) | ((upper & 0xf) << (32 - LIMB_BITS));
    const high = ((upper >>> 4) & 0xffff) | (field === 0 ? 0 : 0x1_0000);
    const sign = upper < 0 ? -1 : 1;
    const terms = this.#termsByExponent.get(field) ?? this.#startExponent(field);
    terms[0]! += sign * low;
    terms[1]! += sign * middle;
    terms[2]! += sign * high;
    terms[3]! += low * low;
    terms[4]! += 2 * low * middle;
    terms[5]! += 2 * low * high + middle * middle;
    terms[6]! += 2 * middle * high;
    terms[7]! += high * high;
    if (++this.#pending === MOST_PENDING) this.#settle();
  }

  addRepeated(value: number, times: number): void {
    const single = toDyadic(value);
    const all = multiply(single, toDyadic(times));
    this.#sum = add(this.#sum, all);
    this.#sumOfSquares = add(this.#sumOfSquares, multiply(all, single));
  }

  totals(): { sum: Dyadic; sumOfSquares: Dyadic } {
    this.#settle();
    return { sum: this.#sum, sumOfSquares: this.#sumOfSquares };
  }

  #startExponent(field: number): Float64Array {
    const terms = new Float64Array(SUM_TERMS + SQUARE_TERMS);
    this.#termsByExponent.set(field, terms);
    return terms;
  }

  #settle(): void {
    for (const [field, terms] of this.#termsByExponent) {
      const exponent = Math.max(field, 1) - EXPONENT_BIAS;
      this.#sum = add(this.#sum, joinLimbs(terms.subarray(0, SUM_TERMS), exponent));
      this.#sumOfSquares = add(this.#sumOfSquares, joinLimbs(terms.subarray(SUM_TERMS), 2 * exponent));
    }
    this.#termsByExponent.clear();
    this.#pending = 0;
  }
}

function joinLimbs(limbs: Float64Array, exponent: number): Dyadic {
  const mantissa = limbs.reduceRight((higher, limb) => (higher << BigInt(LIMB_BITS)) + BigInt(limb), 0n);
  return mantissa === 0n ? ZERO : { mantissa, exponent };
}
