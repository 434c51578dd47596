import { at, InputError } from '../../core/input/errors.ts';
import { readTextFile } from './files.ts';

export const MOST_FILE_MEGABYTES = 64;
const MOST_NAMED_FILES = 1000;
const MOST_NAMED_MEGABYTES = 256;

export type Texts = Record<string, string>;

/** Reads the `first` files into `texts`, and then whatever `namedBy` asks for on seeing them, until it has all it asks for. */
export function gatherFiles(
  first: string[],
  namedBy: (texts: Readonly<Texts>) => string[],
  texts: Texts = Object.create(null),
  read = (name: string): string => readTextFile(name, MOST_FILE_MEGABYTES),
): Texts {
  for (const name of first) texts[name] ??= read(name);
  const lacking = () => namedBy(texts).filter((name) => texts[name] === undefined);
  let [count, characters] = [0, 0];
  for (let names = lacking(); names.length > 0; names = lacking()) {
    at(first.join(', '), () => {
      for (const name of names) {
        texts[name] ??= read(name);
        characters += texts[name].length;
        if (++count <= MOST_NAMED_FILES && characters <= MOST_NAMED_MEGABYTES * 2 ** 20) continue;
        throw new InputError(`the files that it names pass the limit of 1,000 files or ${MOST_NAMED_MEGABYTES} MB`);
      }
    });
  }
  return texts;
}
