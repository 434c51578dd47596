import { isRecord } from './list.ts';

/** Nested parameters by the dotted names that `--set` takes. */
export function flatParams(params: Record<string, unknown>, prefix = ''): [string, unknown][] {
  return Object.entries(params).flatMap(([name, value]): [string, unknown][] =>
    isRecord(value) ? flatParams(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );
}
