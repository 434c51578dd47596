import { z } from 'zod';
import { Written } from '../input/written.ts';
import type { AnyModel } from '../model/model.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const POSITION = /^(0|[1-9]\d*)$/;

export interface Parameter {
  /** With dots for nesting: `map.density`. */
  name: string;
  /** The JSON types it accepts; empty when it takes anything. */
  types: string[];
  choices: unknown[];
  /** Whether it takes text other than its choices. */
  anyText: boolean;
  /** For a list, what its items accept. */
  item: Parameter | undefined;
  /** For an object or a list that is set as a whole, what a field or the item at a position accepts. */
  field(key: string): Parameter | undefined;
  fieldNames: string[];
  default: unknown;
  description: string | undefined;
  min: number | undefined;
  max: number | undefined;
}

/** Every parameter that can be set, read from the model's schema. */
export function listParameters(model: AnyModel): Parameter[] {
  if (!model.params) return [];
  return leaves('', z.toJSONSchema(model.params, { io: 'input', unrepresentable: 'any' }), undefined);
}

function leaves(name: string, schema: JsonSchema, inherited: unknown): Parameter[] {
  const fallback = inherited === undefined ? schema.default : inherited;
  if (!schema.properties) return name ? [describe(name, schema, fallback)] : [];
  return Object.entries(schema.properties).flatMap(([key, child]) =>
    leaves(name ? `${name}.${key}` : key, child as JsonSchema, valueAt(fallback, key)),
  );
}

function describe(name: string, schema: JsonSchema, fallback: unknown): Parameter {
  const forms = alternatives(schema);
  const items = forms.flatMap((form) => form.items || []) as JsonSchema[];
  const numeric = forms.find(({ type }) => type === 'number' || type === 'integer');
  // zod bounds every integer by the safe range, which tells a reader nothing.
  const bound = (value: unknown) =>
    typeof value === 'number' && Math.abs(value) < Number.MAX_SAFE_INTEGER ? value : undefined;
  return {
    name,
    types: forms.flatMap(({ type }) => type ?? []),
    choices: forms.flatMap((form) => form.enum ?? (form.const === undefined ? [] : [form.const])),
    anyText: forms.some((form) => (form.type ?? 'string').includes('string') && !form.enum && form.const === undefined),
    item: items.length > 0 ? describe(name, { anyOf: items }, undefined) : undefined,
    field(key) {
      const fields = forms.flatMap((form) => memberSchema(form, key) || []);
      return fields.length > 0 ? describe(`${name}.${key}`, { anyOf: fields as JsonSchema[] }, undefined) : undefined;
    },
    fieldNames: [...new Set(forms.flatMap((form) => Object.keys(form.properties ?? {})))],
    default: fallback,
    description: schema.description ?? forms.find((form) => form.description)?.description,
    min: bound(numeric?.minimum ?? numeric?.exclusiveMinimum),
    max: bound(numeric?.maximum ?? numeric?.exclusiveMaximum),
  };
}

function memberSchema(form: JsonSchema, key: string): unknown {
  if (form.type === 'array') return POSITION.test(key) && (form.prefixItems?.[Number(key)] ?? form.items);
  return form.properties && Object.hasOwn(form.properties, key) ? form.properties[key] : form.additionalProperties;
}

function alternatives(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternatives) ?? [schema];
}

/** The value at a dotted name, or undefined. */
export function valueAt(params: unknown, name: string): unknown {
  if (!isRecord(params) && !Array.isArray(params)) return undefined;
  if (Object.hasOwn(params, name)) return (params as Record<string, unknown>)[name];
  const [head, ...rest] = name.split('.');
  return rest.length > 0 ? valueAt(valueAt(params, head!), rest.join('.')) : undefined;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Written);
}

/** Nested parameters by the dotted names that `--set` takes. */
export function flatParams(params: Record<string, unknown>, prefix = ''): [string, unknown][] {
  return Object.entries(params).flatMap(([name, value]): [string, unknown][] =>
    isRecord(value) ? flatParams(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );
}
