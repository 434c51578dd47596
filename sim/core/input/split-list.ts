import { InputError, quote } from './errors.ts';
import { Written } from './written.ts';

/** Splits at the commas outside brackets and quotes: `2,[2,3],"a, b"` gives `2`, `2,3` and the very text `a, b`. */
export function splitList(text: string): (string | Written)[] {
  if (text.trim() === '') return [];
  const quotedItem = /\s*(?:"([^"]*)"|'([^']*)')\s*(?=,|$)/y;
  const items: (string | Written)[] = [];
  for (let start = 0; start <= text.length; ) {
    quotedItem.lastIndex = start;
    const quoted = quotedItem.exec(text);
    const end = quoted ? quotedItem.lastIndex : endOfItem(text, start);
    const item = text.slice(start, end).trim();
    items.push(quoted ? new Written(quoted[1] ?? quoted[2]!) : item.replace(/^\[(.*)\]$/s, '$1'));
    start = end + 1;
  }
  return items;
}

function endOfItem(text: string, start: number): number {
  let depth = 0;
  let end = start;
  for (; end < text.length && depth >= 0 && (depth > 0 || text[end] !== ','); end++) {
    if ('[{'.includes(text[end]!)) depth++;
    if (']}'.includes(text[end]!)) depth--;
  }
  if (depth !== 0) throw new InputError(`the brackets in ${quote(text)} do not match`);
  return end;
}
