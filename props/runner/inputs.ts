import * as devalue from 'devalue';
import { sample } from 'fast-check';
import { streamKey } from '../../sim/random/stream-key.ts';
import type { Property } from '../define-props.ts';
import { showInput } from '../show-input.ts';
import type { Input } from './task.ts';

/** fast-check's seed for a batch. It takes in the name, so properties over one arbitrary still see different inputs. */
export function numericSeed(seed: string, name: string): number {
  return streamKey(name, streamKey(seed))[0];
}

export function drawAgain(property: Property, seed: number, draw: number): unknown {
  return sample(property, { seed, path: String(draw), numRuns: 1, examples: [] })[0];
}

export function encodeInput(input: unknown): string | undefined {
  try {
    return devalue.stringify(input);
  } catch {
    return undefined;
  }
}

export function decodeInput(encoded: string): unknown {
  return devalue.parse(encoded);
}

/** `encoded` is from before the check, which may have changed its input, as sorting in place does. */
export function describeInput(input: unknown, encoded: string | undefined): Input {
  const wasChanged = encoded !== undefined && encoded !== encodeInput(input);
  return { shown: showInput(wasChanged ? decodeInput(encoded) : input), encoded };
}
