import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, shufflekit } from '../testing/shufflekit.ts';

const below = (limit) => `import { defineProps, fc } from 'shufflekit/props';
  export default defineProps({ small: fc.property(fc.nat(), (n) => n < ${limit}), fine: fc.property(fc.nat(), () => true) });`;

test('namesakes in two files keep their own counterexamples, and each failure can be repeated', async () => {
  const cwd = scratch({ 'p/a.props.ts': below(10), 'p/b.props.ts': below(20), 'p/helper.ts': 'throw 1;' });
  const props = (...words) => shufflekit(['props', ...words, '--workers', 1], { cwd });
  const first = JSON.parse((await props('p', '--store', 's', '--filter', 'small', '--json')).stdout);
  expect(first.properties).toMatchObject([
    { name: 'p/a.props.ts > small', counterexample: '10' },
    { name: 'p/b.props.ts > small', counterexample: '20' },
  ]);

  const again = await props('p/*.props.ts', '--store', 's', '--filter', 'b.props', '--junit', 'j.xml');
  expect(again).toMatchObject({ status: 1, stdout: expect.stringContaining('Failed: 1 of 2 properties') });
  expect(readFileSync(join(cwd, 'j.xml'), 'utf8')).toContain('<testcase name="small" classname="p/b.props.ts"');
  const repeat = /shufflekit props (.*)/.exec(again.stdout)[1].split(' ');
  const stored = { counterexample: '20', storedRuns: 1, failure: { fromStore: true } };
  const runs = [
    repeat,
    // A file alone tries its folder, and one of several tries the top of the store.
    ['p/b.props.ts', '--store', 's', '--filter', 'small'],
    ['p', '--store', 's/p/b.props.ts', '--filter', 'b.props.ts > small'],
  ];
  for (const { stdout } of await Promise.all(runs.map((words) => props(...words, '--json'))))
    expect(JSON.parse(stdout).properties).toMatchObject([stored]);
});
