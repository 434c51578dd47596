import type { Random } from '../../core/random/random.ts';

const BITS = 30;
/** There are 2 to this power points. */
const INDEX_BITS = 16;

/**
 * Points that fill a cube more evenly than random ones, however many are taken: Sobol's sequence, with its free
 * direction numbers and a digital shift drawn at random. Any one point is uniform, so a mean over them has no bias.
 */
export function sobolSequence(dimensions: number, random: Random): (index: number) => number[] {
  const halves = Array<number>(INDEX_BITS).fill(1);
  const axes = [halves, ...primitivePolynomials(dimensions - 1).map((it) => directionNumbers(it, random))].map(
    (numbers) => ({
      directions: numbers.map((number, bit) => number << (BITS - 1 - bit)),
      shift: random.int(0, 2 ** BITS - 1),
    }),
  );
  return (index) =>
    axes.map(({ directions, shift }) => {
      let digits = shift;
      for (let bit = 0; index >> bit > 0; bit++) if ((index >> bit) & 1) digits ^= directions[bit]!;
      return (digits + 0.5) / 2 ** BITS;
    });
}

/** A polynomial over GF(2) is the bits of a number. */
const degreeOf = (polynomial: number): number => 31 - Math.clz32(polynomial);

/** The first few may be any odd numbers of their length, and the polynomial gives the rest. */
function directionNumbers(polynomial: number, random: Random): number[] {
  const degree = degreeOf(polynomial);
  const numbers = Array.from({ length: degree }, (_, bit) => 2 * random.int(0, 2 ** bit - 1) + 1);
  for (let bit = degree; bit < INDEX_BITS; bit++) {
    let next = numbers[bit - degree]!;
    for (let back = 1; back <= degree; back++)
      if ((polynomial >> (degree - back)) & 1) next ^= numbers[bit - back]! << back;
    numbers.push(next);
  }
  return numbers;
}

/** Those modulo which the powers of x run through every other polynomial but 0. */
function primitivePolynomials(count: number): number[] {
  const found: number[] = [];
  for (let candidate = 0b11; found.length < count; candidate += 2) {
    const size = 1 << degreeOf(candidate);
    let [power, order] = [1, 0];
    do {
      power = power << 1 >= size ? (power << 1) ^ candidate : power << 1;
      order++;
    } while (power !== 1);
    if (order === size - 1) found.push(candidate);
  }
  return found;
}
