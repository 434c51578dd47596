const SEED_BYTES = 5;

/** A fresh seed, short enough to type again. */
export function drawSeed(): string {
  return [...crypto.getRandomValues(new Uint8Array(SEED_BYTES))]
    .map((byte) => byte.toString(16).padStart(2, '0'))
    .join('');
}

/** 128 bits that name a family of streams, one for each index. */
export type StreamKey = readonly [number, number, number, number];

// The fractional bits of the square roots of 2, 3, 5 and 7: arbitrary, and plainly so.
const ROOT_KEY: StreamKey = [0x6a09e667, 0xbb67ae85 | 0, 0x3c6ef372, 0xa54ff53a | 0];

// Wellons's lowbias32 constants.
export const FIRST_FACTOR = 0x7feb352d;
export const SECOND_FACTOR = 0x846ca68b | 0;

/** A bijection on 32 bits in which every input bit reaches every output bit. */
export function mix(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), FIRST_FACTOR);
  mixed = Math.imul(mixed ^ (mixed >>> 15), SECOND_FACTOR);
  return mixed ^ (mixed >>> 16);
}

/** The key for a seed, or for a named substream of `parent`. Similar texts give unrelated keys. */
export function streamKey(text: string, parent: StreamKey = ROOT_KEY): StreamKey {
  let [a, b, c, d] = parent;
  // Two closing rounds take in the length, and carry the last character into all four words.
  for (let index = 0; index < text.length + 2; index++) {
    a = mix(a + d + (index < text.length ? text.charCodeAt(index) + 1 : ~text.length));
    b = mix(b + a);
    c = mix(c + b);
    d = mix(d + c);
  }
  return [a, b, c, d];
}
