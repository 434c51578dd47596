import type { Kernel } from '../../core/load-kernel.ts';
import type { Random } from '../../core/random/random.ts';

const RANDOM_STATE_WORDS = 16;

/** Starts the generators of kernel/random-words.ts from a block's stream. */
export function seedKernel(kernel: Kernel<unknown>, random: Random): void {
  const state = new Uint32Array(kernel.memory.buffer, 0, RANDOM_STATE_WORDS);
  for (let word = 0; word < RANDOM_STATE_WORDS; word++) state[word] = random.uint32();
}
