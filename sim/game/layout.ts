// Most states are a few plain objects and flat arrays, laid out alike from step to step. Copying and keying are compiled
// for that layout. The compiled code first checks all that it assumes, and leaves any other state to the general way.
import { literal } from '../core/compile.ts';

const MOST_PARTS = 12;
const MOST_FIELDS = 64;
const FIRST_MISSES = 64;

/** `id` is the variable that holds it. A value with neither fields nor items is a primitive. */
export interface Layout {
  id: string;
  fields?: [name: string, Layout][];
  hasItems?: true;
}

export const hasParts = (value: unknown): value is object =>
  typeof value === 'object' ? value !== null : typeof value === 'function';

/** As `hasParts`, in source. */
export const withParts = (id: string): string =>
  `(typeof ${id} === 'object' ? ${id} !== null : typeof ${id} === 'function')`;

/** Whether to compile for the state at hand, after so many that what is compiled did not take. Ever more seldom. */
export const isDue = (misses: number): boolean => misses >= FIRST_MISSES && (misses & (misses - 1)) === 0;

/**
 * The layout of a state, if it is small and plain. `check` is source that reads `state` into the layout's variables, and
 * returns nothing unless it has that layout, holds no object twice and none of `constants`. It does not look at items.
 */
export function layoutOf(state: unknown): { layout: Layout; check: string } | undefined {
  const [lines, parts] = [[] as string[], [] as string[]];
  let values = 0;
  function read(value: unknown, source: string): Layout | undefined {
    const id = `value${values++}`;
    if (values > MOST_FIELDS || parts.length > MOST_PARTS) return undefined;
    lines.push(`const ${id} = ${source};`);
    if (!hasParts(value)) {
      lines.push(`if (${withParts(id)}) return;`);
      return { id };
    }
    const isArray = Array.isArray(value);
    const isOther = isArray
      ? `!Array.isArray(${id})`
      : `typeof ${id} !== 'object' || ${id}?.constructor !== Object || Array.isArray(${id})`;
    const isShared = parts.map((part) => ` || ${id} === ${part}`).join('');
    lines.push(`if (${isOther}${isShared} || constants?.has(${id})) return;`);
    parts.push(id);
    if (isArray) return value.some(hasParts) ? undefined : { id, hasItems: true };
    const names = Object.keys(value);
    if (value.constructor !== Object || names.includes('__proto__')) return undefined;
    const isNext = names.map((name, place) => `place === ${place} ? name === ${literal(name)} : `).join('');
    lines.push(`place = 0; for (const name in ${id}) if (${isNext}false) place++; else return;`);
    lines.push(`if (place !== ${names.length}) return;`);
    const fields = names.map((name) => [name, read(value[name as never], `${id}[${literal(name)}]`)]);
    return fields.every(([, field]) => field) ? ({ id, fields } as Layout) : undefined;
  }
  const layout = hasParts(state) ? read(state, 'state') : undefined;
  return layout && { layout, check: `let place;\n${lines.join('\n')}` };
}
