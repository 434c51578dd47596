import * as api from './api.ts';
import { lendTo } from './lent.ts';

/** Before a vitest file and its setup files load. `all` is vitest's option `globals`. */
export function prepareForVitest(path: string, all = false): void {
  lendTo(path);
  const { describe, beforeAll, afterAll } = api;
  for (const [name, value] of Object.entries(all ? api : { describe, beforeAll, afterAll })) {
    if (!(name in globalThis)) Reflect.set(globalThis, name, value);
  }
}
