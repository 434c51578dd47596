import { parseNumber } from '../input/amount.ts';
import { InputError, quote } from '../input/errors.ts';
import { splitList } from '../input/split-list.ts';
import { parse as parseYaml } from '../yaml.ts';
import type { Parameter } from './parameter-list.ts';

/** Turns what a person typed into the type that the parameter asks for. What fits no type is left for the schema. */
export function convertValue(parameter: Parameter, value: unknown): unknown {
  const accepts = (type: string): boolean => parameter.types.length === 0 || parameter.types.includes(type);
  const numeric = accepts('number') || accepts('integer');
  if (typeof value === 'number' && !numeric && accepts('string')) return String(value);
  if (Array.isArray(value) && parameter.item) return value.map((item) => convertValue(parameter.item!, item));
  if (typeof value !== 'string') return value;

  const text = value.trim();
  const choice = [(known: string) => known === text, (known: string) => known.toLowerCase() === text.toLowerCase()]
    .map((matches) => parameter.choices.find((known) => matches(String(known))))
    .find((known) => known !== undefined);
  if (choice !== undefined) return choice;
  if (accepts('null') && /^(null|none)$/i.test(text)) return null;
  if (parameter.types.includes('string') && parameter.choices.length === 0) return value;
  if (numeric && Number.isFinite(readFraction(text))) return readFraction(text);
  if (accepts('boolean') && /^(true|yes|on|1)$/i.test(text)) return true;
  if (accepts('boolean') && /^(false|no|off|0)$/i.test(text)) return false;
  if (text.includes('{') && (accepts('object') || accepts('array'))) {
    const structure = readStructure(parameter.name, text.startsWith('{') && !accepts('object') ? `[${text}]` : text);
    return typeof structure === 'string' ? value : structure;
  }
  if (parameter.types.includes('array')) return convertValue(parameter, splitList(text.replace(/^\[(.*)\]$/s, '$1')));
  return value;
}

/** A number, or one such as `1/60`; otherwise NaN. */
function readFraction(text: string): number {
  const [top, bottom = 1, ...rest] = text.split('/').map((part) => parseNumber(part) ?? Number.NaN);
  return rest.length > 0 ? Number.NaN : top! / bottom;
}

function readStructure(name: string, text: string): unknown {
  try {
    return parseYaml(text, { logLevel: 'error' });
  } catch {
    throw new InputError(`${name} must be written as JSON or YAML, not ${quote(text)}`);
  }
}
