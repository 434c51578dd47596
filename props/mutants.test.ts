import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { faultySource, GROUPS } from '../scripts/mutants/faults.mjs';
import catalogue from './catalogue/catalogue.ts';

const faults = GROUPS.flatMap((group) => group.faults);

test.each(faults)('the fault $name still fits the source', (fault) => {
  expect(faultySource(fault)).not.toBe(readFileSync(fault.file, 'utf8'));
});

test('a fault that no longer fits says so', () => {
  expect(() => faultySource({ ...faults[0], find: 'no such code' })).toThrow(/`no such code` once .* 0 times/);
  expect(() => faultySource({ ...faults[0], find: 'const' })).toThrow(/there \d+ times/);
  expect(() => faultySource({ ...faults[0], file: 'sim/moved.ts' })).toThrow(
    /sim\/moved.ts, and there is no such file/,
  );
});

test('every property belongs to one group of faults', () => {
  for (const name of Object.keys(catalogue)) {
    expect(
      GROUPS.filter(({ filter }) => name.includes(filter)),
      name,
    ).toHaveLength(1);
  }
});
