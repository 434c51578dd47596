import { cutTo } from '../../sim/core/input/errors.ts';
import { userFrames } from '../../sim/host/user-code/import-bundle.ts';
import { describeThrown } from '../../sim/host/user-code/thrown.ts';
import type { Finding } from './task.ts';

// Each line is cut as well as the whole, so that a long message leaves room for the fields and causes below it.
const MOST_LINE_CHARACTERS = 4000;
const MOST_CHARACTERS = 12_000;

export function describeError(error: unknown): Pick<Finding, 'message' | 'frames'> {
  const text =
    error instanceof Error ? describeThrown(error).replace(/^Error: (?=.)/, '') : `threw ${describeThrown(error)}`;
  const lines = text.split('\n').map((line) => cutTo(line, MOST_LINE_CHARACTERS));
  return { message: cutTo(lines.join('\n'), MOST_CHARACTERS).trimEnd(), frames: userFrames(error) };
}
