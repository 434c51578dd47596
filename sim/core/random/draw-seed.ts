const SEED_BYTES = 5;

/** A fresh seed, short enough to type again. */
export function drawSeed(): string {
  return [...crypto.getRandomValues(new Uint8Array(SEED_BYTES))]
    .map((byte) => byte.toString(16).padStart(2, '0'))
    .join('');
}
