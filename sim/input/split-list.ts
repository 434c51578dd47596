import { InputError, quote } from './errors.ts';

/** Splits at the commas outside brackets: `2,[2,3]` gives `2` and `2,3`. */
export function splitList(text: string): string[] {
  if (text.trim() === '') return [];
  const items = [''];
  let depth = 0;
  for (const character of text) {
    if ('[{'.includes(character)) depth++;
    if (']}'.includes(character) && --depth < 0) break;
    if (character === ',' && depth === 0) items.push('');
    else items[items.length - 1] += character;
  }
  if (depth !== 0) throw new InputError(`the brackets in ${quote(text)} do not match`);
  return items.map((item) => item.trim().replace(/^\[(.*)\]$/s, '$1'));
}
