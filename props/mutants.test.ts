import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { GROUPS, plant } from '../scripts/mutants/faults.mjs';
import catalogue from './catalogue/catalogue.ts';

const faults = GROUPS.flatMap((group) => group.faults);

test.each(faults)('the fault $name still fits the source', (fault) => {
  const { file, source } = plant(fault);
  expect(source).not.toBe(readFileSync(file, 'utf8'));
});

test('a fault that no longer fits says so', () => {
  expect(() => plant({ ...faults[0], find: 'no such code' })).toThrow(/`no such code` once .* nowhere/);
  expect(() => plant({ ...faults[0], find: 'const' })).toThrow(/it is in \S+ and \S+/);
});

test('the tests that faults are to meet are there', () => {
  const files = globSync('{sim,bench,props,reports,cli}/**/*.test.ts');
  const lost = GROUPS.flatMap(({ tests = [] }) => tests).filter((name) => !files.some((file) => file.includes(name)));
  expect(lost).toEqual([]);
});

test('every property belongs to one group of faults', () => {
  for (const name of Object.keys(catalogue)) {
    expect(
      GROUPS.filter(({ filter, tests }) => !tests && name.includes(filter)),
      name,
    ).toHaveLength(1);
  }
});
