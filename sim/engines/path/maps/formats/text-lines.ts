import { InputError } from '../../../../core/input/errors.ts';

export interface Line {
  /** Counted from 1. */
  number: number;
  text: string;
}

/** The lines that hold anything, without their trailing spaces. */
export function filledLines(text: string): Line[] {
  if (typeof text !== 'string') throw new InputError('expected the text of a file');
  return text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .map((line, index) => ({ number: index + 1, text: line.trimEnd() }))
    .filter((line) => line.text !== '');
}

/** `index` counts characters from 0. */
export function errorAt(line: Line, index: number, message: string): InputError {
  return new InputError(`line ${line.number}, column ${index + 1}: ${message}`);
}
