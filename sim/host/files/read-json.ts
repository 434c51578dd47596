import { createRequire } from 'node:module';
import { InputError } from '../../core/input/errors.ts';
import { readTextFile } from './files.ts';

const DEFAULT_MOST_MEGABYTES = 128;
const WORDS = ['true', 'false', 'null', '-'];

interface SyntaxFault {
  code: string;
  offset: number;
  length: number;
  /** From 0, like `column`. */
  line: number;
  column: number;
}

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

function placeOfFault(text: string): string {
  const fault = firstFault(text);
  if (!fault) return '';
  const place = `at line ${fault.line + 1}, column ${fault.column + 1}`;
  const rest = text.slice(fault.offset);
  const isCutToken = fault.length === rest.length && fault.code.startsWith('UnexpectedEnd');
  return isCutToken || WORDS.some((word) => word.startsWith(rest)) ? `: it ends too early, ${place}` : `, ${place}`;
}

// JSON.parse tells the place only in prose, which differs between versions of Node and often leaves it out.
function firstFault(text: string): SyntaxFault | undefined {
  const { visit, printParseErrorCode }: typeof import('jsonc-parser') = createRequire(import.meta.url)('jsonc-parser');
  let fault: SyntaxFault | undefined;
  const onError = (code: number, offset: number, length: number, line: number, column: number): never => {
    fault = { code: printParseErrorCode(code), offset, length, line, column };
    throw fault;
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Stopped at the first fault, or by thousands of nested brackets before it.
  }
  return fault;
}
