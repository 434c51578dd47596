import type { z } from 'zod';
import { InputError, quote } from '../input/errors.ts';
import { blaming, OptionError } from '../input/option-error.ts';
import { unknownName } from '../input/unknown-name.ts';
import type { AnyModel, Files } from '../model/model.ts';
import { formatCount } from '../text/numbers.ts';
import { isRecord, listParameters, type Parameter, valueAt } from './list.ts';
import { convertValue } from './text.ts';

export type Params = Record<string, unknown>;
/** Values by their dotted names. */
export type Settings = Map<string, unknown>;

export function findParameter(known: Parameter[], name: string): Parameter {
  const found =
    known.find((it) => it.name === name) ?? known.find((it) => it.name.toLowerCase() === name.toLowerCase());
  if (found) return found;
  const holder = known.find((it) => isInside(name, it.name));
  if (holder) return findMember(holder, name.slice(holder.name.length + 1));
  const names = known.map((parameter) => parameter.name);
  const members = names.filter((other) => other.startsWith(`${name}.`));
  throw unknownName('parameter', name, members.length > 0 ? members : names);
}

/** The parameters that these names set, in the model's order, and then the items of lists among them. */
export function namedParameters(known: Parameter[], names: Iterable<string>): Parameter[] {
  const rest = new Set(names);
  return [...known.filter(({ name }) => rest.delete(name)), ...[...rest].map((name) => findParameter(known, name))];
}

/** Reads nested or dotted parameters, refusing unknown names and converting text. A later setting wins. */
export function readSettings(known: Parameter[], given: Params, prefix = '', settings: Settings = new Map()): Settings {
  for (const [key, value] of Object.entries(given)) {
    const name = prefix + key;
    const group = `${name.toLowerCase()}.`;
    if (isRecord(value) && known.some((parameter) => parameter.name.toLowerCase().startsWith(group))) {
      readSettings(known, value, `${name}.`, settings);
    } else if (value !== undefined) {
      blaming(`params.${name}`, () => {
        const parameter = findParameter(known, name);
        settings.set(parameter.name, convertValue(parameter, value));
      });
    }
  }
  return settings;
}

/** The model's parameters with every default filled in, as plain JSON. */
export function resolveParams(model: AnyModel, known: Parameter[], settings: Settings): Params {
  const schema: z.ZodType | undefined = model.params;
  if (!schema) return {};
  const input: Params = {};
  // zod drops a group's default once one member is given, and skips the members' defaults for an absent group.
  for (const { name, default: fallback } of known) {
    const value = settings.has(name) ? settings.get(name) : fallback;
    if (value !== undefined) assign(input, name, value);
  }
  const members = [...settings.keys()].filter((name) => !known.some((parameter) => parameter.name === name));
  // An item goes in before a field of that item.
  for (const name of members.sort((a, b) => a.length - b.length)) {
    const holder = known.find((it) => isInside(name, it.name))!.name;
    const changed = blaming(`params.${name}`, () =>
      withMember(valueAt(input, holder), holder, name, settings.get(name)),
    );
    assign(input, holder, changed);
  }
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw explain(parsed.error.issues[0]!, input, known);
  const stored: Params = JSON.parse(JSON.stringify(parsed.data));
  const again = schema.safeParse(stored);
  if (JSON.stringify(again.data) !== JSON.stringify(stored)) {
    const differs = ({ name }: Parameter) =>
      JSON.stringify(valueAt(again.data, name)) !== JSON.stringify(valueAt(stored, name));
    const name = again.error?.issues[0]?.path.join('.') ?? known.find(differs)?.name;
    const advice = 'Results store parameters as JSON for replays, so move any .transform() into prepare()';
    throw new OptionError('model', `the parameter ${name} of ${model.name} does not read back as itself. ${advice}`);
  }
  return stored;
}

function assign(target: Params, name: string, value: unknown): void {
  const keys = name.split('.');
  let group = target;
  for (const key of keys.slice(0, -1)) {
    if (!Object.hasOwn(group, key)) group[key] = {};
    group = group[key] as Params;
  }
  group[keys.at(-1)!] = value;
}

function explain(issue: z.core.$ZodIssue, input: Params, known: Parameter[]): OptionError {
  const name = issue.path.join('.');
  const value = issue.path.reduce<unknown>((inner, key) => (inner as Params | undefined)?.[key as string], input);
  const error = (message: string) => new OptionError(`params.${name}`, message);
  if (issue.code === 'custom')
    return error(name && !issue.message.includes(name) ? `${name}: ${issue.message}` : issue.message);
  if (issue.code === 'unrecognized_keys') return error(`${name} has no field ${quote(issue.keys[0]!)}`);
  if (value === undefined) {
    const missing = known.find((it) => it.name.startsWith(`${name}.`) && valueAt(input, it.name) === undefined);
    return error(`the parameter ${missing?.name ?? name} has no default, so it must be set`);
  }
  if (issue.code === 'invalid_value' && typeof value === 'string') {
    return error(unknownName(name, value, issue.values.map(String)).message);
  }
  const shown = typeof value === 'string' ? quote(value) : typeof value === 'number' ? value : JSON.stringify(value);
  const need = requirement(issue);
  return error(need ? `${name} must be ${need}, not ${shown}` : `${name} cannot be ${shown}: ${issue.message}`);
}

const TYPE_WORDS: Record<string, string> = {
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  string: 'text',
  array: 'a list',
};

function requirement(issue: z.core.$ZodIssue): string | undefined {
  if (issue.code === 'invalid_type') return TYPE_WORDS[issue.expected];
  if (issue.code === 'invalid_value') return `one of ${issue.values.join(', ')}`;
  if (!('origin' in issue) || (issue.origin !== 'number' && issue.origin !== 'int')) return undefined;
  if (issue.code === 'too_big') return `${issue.inclusive ? 'at most' : 'below'} ${issue.maximum}`;
  if (issue.code === 'too_small') return `${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
  return undefined;
}

// Parts of a parameter that is a list or a map, such as `weapons.0.damage`.

function isInside(name: string, holder: string): boolean {
  return name.toLowerCase().startsWith(`${holder.toLowerCase()}.`);
}

function findMember(holder: Parameter, path: string): Parameter {
  return path.split('.').reduce((outer, key) => {
    const spelt = outer.fieldNames.find((field) => field.toLowerCase() === key.toLowerCase());
    const member = outer.field(key) ?? (spelt && outer.field(spelt));
    if (member) return member;
    if (outer.types.includes('array')) {
      throw new InputError(`${outer.name} has no item ${quote(key)}; items are numbered, as in ${outer.name}.0`);
    }
    const fields = outer.fieldNames.map((field) => `${outer.name}.${field}`);
    throw unknownName('parameter', `${outer.name}.${key}`, fields.length > 0 ? fields : [outer.name]);
  }, holder);
}

/** A copy of `whole`, which is the value of `holder`, in which the part `name` is `value`. */
function withMember(whole: unknown, holder: string, name: string, value: unknown): unknown {
  if (holder === name) return value;
  const key = name.slice(holder.length + 1).split('.')[0]!;
  const changed = () => withMember(valueAt(whole, key), `${holder}.${key}`, name, value);
  if (isRecord(whole)) return { ...whole, [key]: changed() };
  if (!Array.isArray(whole)) {
    if (/^\d+$/.test(key)) throw new InputError(`${holder} is no list yet, so ${name} cannot be set`);
    return { [key]: changed() };
  }
  if (Number(key) < whole.length) return whole.with(Number(key), changed());
  throw new InputError(`${holder} has ${formatCount(whole.length, 'item')}, numbered from 0, so there is no ${name}`);
}

/** The parameters that the `given` settings resolved to, with the defaults that the model finds in its files. */
export function withFileDefaults(
  model: AnyModel,
  known: Parameter[],
  given: Settings,
  params: Params,
  files: Files,
): Params {
  const defaults = Object.entries(model.defaults?.(params, files) ?? {});
  return defaults.length === 0 ? params : resolveParams(model, known, new Map([...defaults, ...given]));
}

/** Makes the parameters for any values of the varied ones. It opens no file: all must be in `files`. */
export function pointMaker(
  model: AnyModel,
  { settings, varied }: { settings: [string, unknown][]; varied: string[] },
  files: Files,
): (values: unknown[]) => Params {
  const known = listParameters(model);
  return (values) => {
    const given = new Map(settings);
    for (const [index, name] of varied.entries()) given.set(name, values[index]);
    const params = resolveParams(model, known, given);
    const missing = model.files?.(params, files).find((path) => !Object.hasOwn(files, path));
    if (missing === undefined) return withFileDefaults(model, known, given, params, files);
    throw new InputError(`${quote(missing)} was not read before the work; give the values that name files as a list`);
  };
}
