import { visibleText } from '../render/visible-text.ts';

type Word = string | number;

/** Flags by name. `true` gives the bare flag, a list repeats it, and `false`, `null` or `undefined` leaves it out. */
export type Flags = { [name: string]: Word | readonly Word[] | boolean | null | undefined };
export type Words = readonly (Word | Flags)[];

/** A `shufflekit` command line that can be pasted into a POSIX shell, whatever its arguments hold. */
export function shellCommand(words: Words): string {
  const plain = words.flatMap((word) => (typeof word === 'object' ? flagWords(word) : word));
  return ['shufflekit', ...plain.map((word) => shellWord(String(word)))].join(' ');
}

function flagWords(flags: Flags): Word[] {
  return Object.entries(flags).flatMap(([name, given]) => {
    if (typeof given === 'boolean') return given ? `--${name}` : [];
    return [given ?? []].flat().flatMap((value) => [`--${name}`, value]);
  });
}

export const confidenceFlag = (confidence = 0.95): Flags => ({ confidence: confidence !== 0.95 && confidence });

export function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word;
  if (visibleText(word) === word) return `'${word.replaceAll("'", `'\\''`)}'`;
  // $'…' spells invisible characters out, so the command stays on one line and prints safely. Bytes need no locale.
  const spelt = (character: string) =>
    visibleText(character) === character ? character : encodeURIComponent(character).replaceAll('%', '\\x');
  return `$'${[...word.replace(/['\\]/g, '\\$&')].map(spelt).join('')}'`;
}
