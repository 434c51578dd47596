import { expect, test } from 'vitest';
import { z } from 'zod';
import { listParameters } from './list.ts';
import { convertValue, settingText } from './text.ts';

const [names] = listParameters({ params: z.object({ names: z.array(z.string()) }) });

test.each([
  ['sword, bow', ['sword', 'bow']],
  ['[1.10,008]', ['1.10', '008']],
  [`"sword, long", 'bow, short', axe`, ['sword, long', 'bow, short', 'axe']],
  ['["a \\"b\\", c", "]"]', ['a "b", c', ']']],
])('the list %s holds %j', (text, items) => {
  expect(convertValue(names, text)).toEqual(items);
});

test('a list is shown so that its items can be told apart', () => {
  expect([['a', 'b'], ['a,b'], ['']].map(settingText)).toEqual(['[a,b]', '["a,b"]', '[""]']);
});
