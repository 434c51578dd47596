import { parse as parseYaml } from 'yaml';
import { parseNumber } from '../input/amount.ts';
import { InputError, quote } from '../input/errors.ts';
import { splitList } from '../input/split-list.ts';
import { readJson, Written } from '../input/written.ts';
import { isRecord, type Parameter } from './list.ts';

/** A parameter's value as a person would type it. */
export function settingText(value: unknown): string {
  const isBare = (item: unknown) => typeof item !== 'object' && !/^$|[,[\]]/.test(String(item));
  if (Array.isArray(value) && value.every(isBare)) return `[${value.join(',')}]`;
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

/** False where typing a value gives another, as with the text `5` for a parameter that takes numbers too. */
export function readsBack(parameter: Parameter, value: unknown): boolean {
  try {
    return JSON.stringify(convertValue(parameter, settingText(value))) === JSON.stringify(value);
  } catch {
    return false;
  }
}

/** Whether this very text can be the parameter's value. */
export function takesText({ anyText, choices }: Parameter, text: string): boolean {
  return anyText || choices.includes(text);
}

/** Turns what a person typed into the type that the parameter asks for. What fits no type is left for the schema. */
export function convertValue(parameter: Parameter, value: unknown): unknown {
  const accepts = (type: string): boolean => parameter.types.length === 0 || parameter.types.includes(type);
  const numeric = accepts('number') || accepts('integer');
  if (value instanceof Written) {
    if (typeof value.value === 'string') {
      return takesText(parameter, value.text) ? value.text : convertValue(parameter, value.text);
    }
    const fits = typeof value.value === 'number' ? numeric : accepts('boolean');
    return fits || !accepts('string') ? value.value : value.text;
  }
  if (typeof value === 'number' && !numeric && accepts('string')) return String(value);
  if (Array.isArray(value) && parameter.item) return value.map((item) => convertValue(parameter.item!, item));
  if (typeof value !== 'string') return settle(parameter, value);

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
  return parameter.types.includes('array') ? convertValue(parameter, readList(text)) : value;
}

/** Gives each `Written` inside a structure its type. What a program passed is left as it is. */
function settle(parameter: Parameter | undefined, value: unknown): unknown {
  if (value instanceof Written) return parameter ? convertValue(parameter, value) : value.value;
  if (Array.isArray(value)) return value.map((item) => settle(parameter?.item, item));
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, settle(parameter?.field(key), field)]));
}

function readList(text: string): unknown {
  // Only JSON with quotes needs reading as JSON; `[1.10]` must keep its spelling for a list of texts.
  if (/^\[[\s[]*"/.test(text)) {
    try {
      return readJson(text);
    } catch {}
  }
  return splitList(text.replace(/^\[(.*)\]$/s, '$1'));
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
