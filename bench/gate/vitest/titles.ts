import { format, inspect } from 'node:util';

/** The title that `each` gives a row: `%s` and its like take the row's items, `$key` a field, `%#` its index. */
export function titleOf(template: string, row: unknown, index: number): string {
  const items = Array.isArray(row) ? [...row] : [row];
  const [first] = items;
  return template.replace(/%[sdifjoOc#$%]|\$([\w.]*\w)/g, (code, key?: string) => {
    if (key === undefined)
      return { '%%': '%', '%#': `${index}`, '%$': `${index + 1}` }[code] ?? format(code, items.shift());
    const holder = /^\d/.test(key) ? row : first;
    if (typeof holder !== 'object' || holder === null) return code;
    const value = key.split('.').reduce((inner: unknown, part) => Object(inner)[part], holder);
    return inspect(value, { breakLength: Infinity });
  });
}

export function nameOf(name: unknown): string {
  return typeof name === 'function' ? name.name || '<anonymous>' : String(name);
}
