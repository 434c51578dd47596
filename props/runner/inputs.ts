import * as devalue from 'devalue';
import { streamKey } from '../../sim/core/random/stream-key.ts';
import { showValue } from '../show-input.ts';
import type { Input } from './task.ts';

/** fast-check's seed for a batch. It takes in the name, so properties over one arbitrary still see different inputs. */
export function numericSeed(seed: string, name: string): number {
  return streamKey(name, streamKey(seed))[0];
}

export function decodeInput(encoded: string): unknown {
  return devalue.parse(encoded);
}

export function describeInput(input: unknown): Input {
  return { shown: (Array.isArray(input) ? input : [input]).map(showValue), encoded: encodeInput(input) };
}

/** An input as the store holds it. Single quotes, since JSON would put a backslash before each double one. */
export function storedValue(shown: Input['shown'], value: string): { shown: string[]; value: string } {
  const code = shown
    .join(',\n')
    .replace(/"((?:[^"\\]|\\.)*)"/g, (quoted, text) => (/['"]/.test(text) ? quoted : `'${text}'`));
  return { shown: code.split('\n'), value };
}

function encodeInput(input: unknown): string | undefined {
  try {
    return devalue.stringify(input);
  } catch {
    return undefined;
  }
}
