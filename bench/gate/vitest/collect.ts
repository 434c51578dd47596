import { loadFailure } from '../../../sim/host/user-code/import-bundle.ts';
import type { BenchCase } from '../define-bench.ts';
import { addCase, caseOfTask, findCases } from '../scripts/rounds.ts';
import * as api from './api.ts';
import { type Declaration, type Group, type Hooks, takeGroup } from './declarations.ts';
import { lendTo } from './lent.ts';
import { contextOf, enter, runTest } from './run-test.ts';

interface Found {
  name: string;
  only: boolean;
  member: Declaration;
  hooks: Hooks;
}

/** The cases of the vitest file that has just been loaded. Given `wanted`, it runs no test that cannot hold that case. */
export function collectCases(path: string, wanted?: string): Promise<Map<string, BenchCase>> {
  async function walk(): Promise<void> {
    const { found, hasOnly } = await collect(takeGroup(), '');
    for (const { name, member, hooks } of found.filter(({ only }) => only || !hasOnly)) {
      if (member.kind === 'bench') addCase(name, caseOf(member, hooks));
      else if (wanted?.startsWith(`${name} > `) ?? true) await runTest(name, member, hooks);
    }
  }
  return findCases(walk, wanted).catch((error) => Promise.reject(loadFailure(error, path)));
}

/** As in vitest, the body of a `describe` runs only once that around it has finished. */
async function collect(group: Group, prefix: string): Promise<{ found: Found[]; hasOnly: boolean }> {
  const found: Found[] = [];
  let hasOnly = false;
  for (const member of group.members) {
    const { kind, mode, body, row } = member;
    if (mode === 'skip' || mode === 'todo' || !body) continue;
    // A test that does not take its context has no way to `bench`.
    if (kind === 'test' && body.length <= row.length) continue;
    const [name, only] = [prefix + member.name, mode === 'only'];
    hasOnly ||= only;
    if (kind !== 'describe') {
      found.push({ name, only, member, hooks: group });
      continue;
    }
    await body(...row);
    const own = takeGroup();
    for (const when of ['before', 'after', 'around'] as const) own[when].unshift(...group[when]);
    const inner = await collect(own, `${name} > `);
    // An `only` within a group narrows the group's own.
    found.push(...inner.found.map((one) => ({ ...one, only: one.only || (only && !inner.hasOnly) })));
    hasOnly ||= inner.hasOnly;
  }
  return { found, hasOnly };
}

function caseOf({ name, body, row, options }: Declaration, hooks: Hooks): BenchCase {
  const benchCase = caseOfTask({ name, opts: {} }, row.length > 0 ? () => body!(...row) : body!, options);
  const { setup, teardown } = benchCase;
  let leave: () => Promise<void>;
  return Object.assign(benchCase, {
    async setup() {
      leave = await enter(hooks, contextOf(name));
      await setup!();
    },
    async teardown() {
      await teardown!(undefined);
      await leave();
    },
  });
}

/** Before a vitest file and its setup files load. `all` is vitest's option `globals`. */
export function prepareForVitest(path: string, all = false): void {
  lendTo(path);
  const { describe, beforeAll, afterAll } = api;
  for (const [name, value] of Object.entries(all ? api : { describe, beforeAll, afterAll })) {
    if (!(name in globalThis)) Reflect.set(globalThis, name, value);
  }
}
