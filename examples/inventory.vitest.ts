// The same properties as `shufflekit props` checks, as vitest tests.
import { fc } from 'shufflekit/props';
import { test } from 'vitest';
import properties from './inventory.props.ts';

for (const [name, property] of Object.entries(properties)) {
  test(name, () => fc.assert<unknown>(property));
}
