import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../sim/input/errors.ts';

/** The options, of any command, that name a file to write. */
const OUTPUT_OPTIONS = ['out', 'rows', 'junit', 'checkpoint', 'history', 'baseline'];

const identityOf = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** Refuses an output that would overwrite another, or a file that the arguments or the other options name. */
export function checkFileClashes(args: string[], options: Record<string, unknown>): void {
  const outputs = textsIn(OUTPUT_OPTIONS.map((name) => options[name]));
  if (outputs.length === 0) return;
  const others = Object.entries(options).filter(([name]) => !OUTPUT_OPTIONS.includes(name));
  // A file may also be a value of `--set` or `--sweep`.
  const words = [...args, ...textsIn(others.map(([, value]) => value))].flatMap((text) => [
    text,
    ...text.split(/[=,]/),
  ]);
  const taken = new Set(words.filter((word) => existsSync(word)).map(identityOf));
  for (const path of outputs) {
    if (taken.has(identityOf(path)))
      throw new InputError(`${path} is named for two purposes; writing it would lose the other`);
    taken.add(identityOf(path));
  }
}
