/**
 * One value of a YAML or JSON text, kept with its spelling until the parameter's type is known: `1.10` is a number to
 * one parameter and four characters to another, and `"null"` in quotes is never the absence of a value.
 */
export class Written {
  readonly value: string | number | boolean;
  readonly text: string;

  constructor(value: string | number | boolean, text = String(value)) {
    this.value = value;
    this.text = text;
  }

  toJSON(): unknown {
    return this.value;
  }
}

/** A copy of nested data in which each single value is changed. `key` is that of the innermost map around it. */
export function mapLeaves(data: unknown, change: (leaf: unknown, key: string) => unknown, key = ''): unknown {
  if (Array.isArray(data)) return data.map((item) => mapLeaves(item, change, key));
  if (typeof data !== 'object' || data === null || data instanceof Written) return change(data, key);
  return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, mapLeaves(value, change, name)]));
}

/** JSON whose strings stay the very text that they are. */
export function readJson(text: string): unknown {
  return mapLeaves(JSON.parse(text), (leaf) => (typeof leaf === 'string' ? new Written(leaf) : leaf));
}
