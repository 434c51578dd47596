import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { slowerFunctions } from './profile.ts';

/** From stacks such as `run;JSON.parse@` (a built-in) or `run;sort@node_modules/x.js`, and their samples. */
function profileOf(stacks, line = 0) {
  const nodes = [{ id: 0, callFrame: { functionName: '(root)', url: '' }, children: [] }];
  const samples = Object.entries(stacks).flatMap(([stack, count]) => {
    const tip = stack.split(';').reduce((parent, frame) => {
      const [functionName, file = 'app.ts'] = frame.split('@');
      const callFrame = { functionName, url: file && pathToFileURL(resolve(file)).href, lineNumber: line };
      parent.children.push(nodes.length);
      nodes.push({ id: nodes.length, callFrame, children: [] });
      return nodes.at(-1);
    }, nodes[0]);
    return Array(count).fill(tip.id);
  });
  return { nodes, samples };
}

test('two suites are matched by the names of their functions, and our own loop is never blamed', () => {
  const loop = 'runPlain@dist/shared/batch-1.js';
  const base = profileOf({ [`${loop};sort@old.ts`]: 1000, [`${loop};same@old.ts`]: 1000, [loop]: 10 });
  const head = profileOf({ [`${loop};sort@new.ts`]: 3000, [`${loop};same@new.ts`]: 1000, [loop]: 900 });
  expect(slowerFunctions([base, head], [2, 4])).toMatchObject([
    { name: 'sort', file: 'new.ts', baseSeconds: 1, headSeconds: 3 },
  ]);
});

test('the function that gained most comes first, not the largest, and pays for what it calls', () => {
  const base = profileOf({ 'run;big': 8000, 'run;read': 1000, 'run;same': 1000, '(idle)@': 9000 });
  const head = profileOf(
    {
      'run;big': 8050,
      'run;read': 1000,
      'run;read;parse@': 1500,
      'run;read;sort@node_modules/x/i.js': 1500,
      'run;same': 950,
      '(garbage collector)@': 1000,
      'prepareCall@dist/bench/gate/child/batch.js;refill': 5000,
    },
    6,
  );
  expect(slowerFunctions([base, head], [1, 1.4])).toMatchObject([
    { name: 'read', file: 'app.ts', line: 7, gain: expect.closeTo(0.3), baseSeconds: expect.closeTo(0.1) },
    { name: '(garbage collector)', gain: expect.closeTo(0.1) },
  ]);
});
