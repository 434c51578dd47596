import { InputError, quote } from '../../../sim/core/input/errors.ts';

const GLOBAL_NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*(\.[\p{ID_Continue}$]+)*$/u;

/** The source code that replaces each name. A shell strips quotes, so a value that is not JSON stands for a text. */
export function readDefines(given: Readonly<Record<string, string>> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => {
      if (GLOBAL_NAME.test(name)) return [name, codeOf(typeof value === 'string' ? value : JSON.stringify(value))];
      throw new InputError(`--define takes a name such as __DEV__ or process.env.MODE, not ${quote(name)}`);
    }),
  );
}

function codeOf(value: string): string {
  if (value === 'undefined') return value;
  try {
    return JSON.stringify(JSON.parse(value));
  } catch {
    return JSON.stringify(value.replace(/^'(.*)'$/s, '$1'));
  }
}
