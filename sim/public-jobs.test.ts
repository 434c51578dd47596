import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../cli/testing/shufflekit.ts';
import { countCategories, findPaths, InputError, judgeHands } from './index.ts';

const write = (text) => join(scratch({ 'input.txt': text }), 'input.txt');

test('findPaths takes cells as points or text, and by default goes from each spawn to the player', async () => {
  const file = write('Z#P\n...');
  expect(await findPaths({ file })).toMatchObject({ kind: 'path', queries: [{ status: 'found', cost: 4 }] });
  expect((await findPaths({ file, from: { x: 0, y: 1 }, to: '2,1' })).queries).toMatchObject([{ cost: 2 }]);
  await expect(findPaths({ file, from: { x: 3, y: 0 } })).rejects.toThrow(/3,0 is not a cell/);
  await expect(findPaths({ file, signal: AbortSignal.abort('enough') })).rejects.toBe('enough');
  await expect(findPaths({})).rejects.toThrow(InputError);
});

test('findPaths counts the lengths that differ from a query file', async () => {
  const scenarioFile = write('version 1\n0 m 3 1 0 0 2 0 2\n0 m 3 1 0 0 1 0 5');
  expect(await findPaths({ file: write('...'), scenarioFile })).toMatchObject({
    scenarioFile: relative('.', scenarioFile),
    mismatches: 1,
  });
});

test('judgeHands takes cards or a file, and tells of title lines', async () => {
  const cards = 'AhKh vs QsQd on 2h7h9cQh3s';
  const notices = [];
  const fromFile = await judgeHands({ file: write(`Friday\n${cards}`), onNotice: (notice) => notices.push(notice) });
  expect(fromFile.rows).toMatchObject([{ line: 2, winners: [0] }]);
  expect(notices).toEqual([expect.stringContaining('line 1 holds no card')]);
  expect(await judgeHands({ cards })).toMatchObject({ kind: 'hand', rows: [{ winners: [0] }] });
  await expect(judgeHands({})).rejects.toThrow(InputError);
});

test('countCategories gives the published counts', async () => {
  expect(await countCategories({ cards: 5 })).toMatchObject({ total: 2_598_960, counts: { fullHouse: 3744 } });
});
