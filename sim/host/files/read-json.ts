import { createRequire } from 'node:module';
import { InputError } from '../../core/input/errors.ts';
import { readTextFile } from './files.ts';

const DEFAULT_MOST_MEGABYTES = 128;
const CUT_VALUE = /^("[^"\n]*|[tfn][a-z]{0,3}|[\d.eE+-]*)$/;

/** The one way to read a JSON file. A blank one gives undefined. `refuse` words the error for one that is not JSON. */
export function readJsonFile(
  path: string,
  mostMegabytes = DEFAULT_MOST_MEGABYTES,
  refuse = (reason: string): Error => new InputError(`${path} ${reason}`),
): unknown {
  const text = readTextFile(path, mostMegabytes, true).trimEnd();
  try {
    return text === '' ? undefined : JSON.parse(text);
  } catch {
    throw refuse(`is damaged or is not JSON${placeOfFault(text)}`);
  }
}

// JSON.parse tells the place only in prose, which differs between versions of Node and often leaves it out.
function placeOfFault(text: string): string {
  const { visit }: typeof import('jsonc-parser') = createRequire(import.meta.url)('jsonc-parser');
  let told = '';
  const onError = (_code: number, offset: number, _length: number, line: number, column: number): never => {
    const place = `at line ${line + 1}, column ${column + 1}`;
    told = CUT_VALUE.test(text.slice(offset)) ? `: it ends too early, ${place}` : `, ${place}`;
    throw told;
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Stopped at the first fault, or by thousands of nested brackets before it.
  }
  return told;
}
