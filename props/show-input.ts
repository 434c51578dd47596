import { hasToStringMethod, stringify } from 'fast-check';

const LINE_COLUMNS = 76;
const MOST_DEPTH = 6;
const MOST_CHARACTERS = 20_000;
const INDENT = '  ';
const MAP_ROW = /^[.#]+$/;

/** A value as code that reads well: a long one over several lines, and a map as a picture. */
export function showValue(value: unknown): string {
  const text = linesOf(value, 0).join('\n');
  const excess = text.length - MOST_CHARACTERS;
  return excess > 0 ? `${text.slice(0, MOST_CHARACTERS)}… and ${excess} more characters` : text;
}

function linesOf(value: unknown, depth: number): string[] {
  const picture = pictureOf(value);
  if (picture) {
    return ['[', ...picture.map((row) => `${INDENT}"${row}",`), typeof value === 'string' ? '].join("\\n")' : ']'];
  }
  if (depth === MOST_DEPTH || hasToStringMethod(value)) return [stringify(value)];
  if (Array.isArray(value) && value.length > 0 && Object.keys(value).length === value.length) {
    const items = value.map((item) => linesOf(item, depth + 1));
    return enclose('[', items, ']');
  }
  if (isRecord(value)) {
    const fields = Object.entries(value).map(([key, field]) => {
      const label = key === '__proto__' ? `["${key}"]` : /^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key);
      const [first, ...rest] = linesOf(field, depth + 1);
      return [`${label}: ${first}`, ...rest];
    });
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null) return enclose('{ ', [['__proto__: null'], ...fields], ' }');
    if (prototype !== Object.prototype) fields.unshift([`__proto__: ${prototype.constructor.name}.prototype`]);
    return fields.length > 0 ? enclose('{ ', fields, ' }') : ['{}'];
  }
  return [stringify(value)];
}

/** The items on one line where they fit, and otherwise indented, with short neighbours sharing a line. */
function enclose(open: string, items: string[][], close: string): string[] {
  const flat = open + items.flat().join(', ') + close;
  if (flat.length <= LINE_COLUMNS && items.every((item) => item.length === 1)) return [flat];
  const lines: string[] = [];
  let lineIsOpen = false;
  for (const item of items) {
    const joined = `${lines.at(-1)} ${item[0]},`;
    if (lineIsOpen && item.length === 1 && joined.length <= LINE_COLUMNS) lines[lines.length - 1] = joined;
    else for (const line of item.with(-1, `${item.at(-1)},`)) lines.push(INDENT + line);
    lineIsOpen = item.length === 1;
  }
  return [open.trim(), ...lines, close.trim()];
}

/** The rows of a map that is given as text or as a list of rows. */
function pictureOf(value: unknown): string[] | undefined {
  const rows = typeof value === 'string' ? value.split('\n') : Array.isArray(value) ? Array.from(value) : [];
  const isRow = (row: unknown) => typeof row === 'string' && MAP_ROW.test(row) && row.length === rows[0].length;
  return rows.length > 1 && rows.every(isRow) ? rows : undefined;
}

/** A plain object, or an instance of a named class that has no wording of its own. */
function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  const isInstance =
    Object.hasOwn(prototype ?? {}, 'constructor') &&
    prototype.constructor.name &&
    value.toString === Object.prototype.toString &&
    value.toString() === '[object Object]';
  return (
    (prototype === null || prototype === Object.prototype || !!isInstance) &&
    Object.getOwnPropertySymbols(value).length === 0
  );
}
