// What the editors' formats have in common: they are XML or JSON, and name other files by relative paths.
import { at, InputError, messageOf } from '../../../../core/input/errors.ts';
import { Fields } from './fields.ts';
import type { MapOptions } from './format.ts';

// Finding a level's files and reading it both need it parsed, and a sweep does both for each of its points.
let recent: WeakRef<Map<string, Fields>> | undefined;

export function parseOnce(text: string, parse: (text: string) => unknown): Fields {
  const parsed = recent?.deref() ?? new Map<string, Fields>();
  recent = new WeakRef(parsed);
  if (!parsed.has(text)) parsed.set(text, new Fields(parse(text.trimStart()), 'the file'));
  return parsed.get(text)!;
}

export function isJson(text: string): boolean {
  return /^\s*\{\s*("|\}|$)/.test(text);
}

export function parseJson(text: string): Fields {
  return parseOnce(text, (json) => {
    try {
      return JSON.parse(json);
    } catch (error) {
      const cause = /\}\s*$/.test(json.slice(-100)) ? 'damaged' : 'cut short or damaged';
      throw new InputError(`the JSON is ${cause}: ${messageOf(error).replace(/\s+/g, ' ')}`);
    }
  });
}

/** Where a path that is written in `file` leads. Editors write forward slashes on every system. */
export function pathFrom(file: string | undefined, written: string): string {
  const folder = /^([a-z]:)?[\\/]/i.test(written) ? '' : (file ?? '').replace(/[^\\/]*$/, '');
  const steps: string[] = [];
  for (const step of `${folder}${written}`.split(/[\\/]/)) {
    if (step === '..' && !['..', '', undefined].includes(steps.at(-1))) steps.pop();
    else if (step !== '.') steps.push(step);
  }
  const path = steps.join('/');
  // Alone, a dash would mean standard input.
  return path === '-' ? './-' : path;
}

export function holds({ files = {} }: MapOptions, path: string): boolean {
  return Object.hasOwn(files, path);
}

/** Reads a file that the level names, and puts its path in front of any error. */
export function readNamed<Result>(options: MapOptions, path: string, read: (text: string) => Result): Result {
  if (!holds(options, path)) throw new InputError(`it needs ${path}: pass the text of that file in files`);
  return at(path, () => read(options.files![path]!));
}
