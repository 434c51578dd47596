// What a vitest file declares as it loads: a tree of groups, with cases and tests at its tips.

import { format, inspect } from 'node:util';

export type Mode = 'run' | 'skip' | 'todo' | 'only';
export type Body = (...args: unknown[]) => unknown;

/** Makes a value, and hands it to `use`, which resolves when the test has ended. */
export interface Fixture {
  name: string;
  provide(context: object, use: (value: unknown) => Promise<void>): unknown;
  /** The source of its parameters, where it names the fixtures that it needs. */
  parameters: string;
  auto: boolean;
}

export interface Declaration {
  kind: 'bench' | 'describe' | 'test';
  name: string;
  mode: Mode;
  body: Body | undefined;
  /** What `each` or `for` puts first among the body's arguments. */
  row: unknown[];
  options: Record<string, unknown>;
  fixtures: Fixture[];
}

export type Hooks = Record<'before' | 'after' | 'around', Body[]>;

export interface Group extends Hooks {
  members: Declaration[];
}

const emptyGroup = (): Group => ({ members: [], before: [], after: [], around: [] });
let open = emptyGroup();

export function declare(declaration: Declaration): void {
  open.members.push(declaration);
}

export function declareHook(when: keyof Hooks, hook: Body): void {
  open[when].push(hook);
}

/** All that was declared since this was last called. */
export function takeGroup(): Group {
  const taken = open;
  open = emptyGroup();
  return taken;
}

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
