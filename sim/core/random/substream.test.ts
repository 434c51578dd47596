import { expect, test } from 'vitest';
import { defineGame, run } from '../../index.ts';
import { createRandom, Stream } from './random.ts';
import { streamKey } from './stream-key.ts';

const inner = (random) => random.substream('outer').substream('inner');

test('a substream that is taken again goes on, until its trial ends', () => {
  const reused = new Stream(streamKey('s'), 0);
  for (const trial of [3, 3, 4]) {
    reused.restart(trial);
    const once = inner(createRandom('s', trial));
    expect([inner(reused).uint32(), inner(reused).uint32()]).toEqual([once.uint32(), once.uint32()]);
    // The second round takes more names than are kept from one trial to the next.
    for (let name = 0; name < 200; name++) reused.substream(`${trial}${name}`).uint32();
  }
  expect(() => reused.substream(1)).toThrow('needs a name that is text');
});

test('two dice from one name come up alike one time in six', async () => {
  const die = (random) => random.substream('dice').int(1, 6);
  const model = { name: 'dice', trial: (_, random) => ({ double: new Set([die(random), die(random)]).size === 1 }) };
  const meanOf = async (options) => (await run({ model, ...options })).results[0].metrics.double.mean;
  expect(await meanOf({ exact: true })).toBeCloseTo(1 / 6, 10);
  expect(await meanOf({ seed: 1, trials: 5000 })).toBeCloseTo(1 / 6, 1);
});

test("a game that takes the name of the bot's stream does not move the bot", async () => {
  const sumsOf = async (name) => {
    const step = (sum, move, random) => sum + move + 0 * random.substream(name).float();
    const rules = { maxSteps: 9, start: () => 0, moves: () => [1, 2, 3], step, outcome: (sum) => ({ sum }) };
    return (await run({ model: defineGame({ name: 'g', ...rules }), seed: 1, trials: 20 })).results[0].metrics.sum;
  };
  expect(await sumsOf('bot')).toEqual(await sumsOf('other'));
});
