import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../../cli/testing/shufflekit.ts';
import { readExperiment } from './experiment.ts';
import { makePlan } from './plan.ts';

const write = (name, contents) => join(scratch({ [name]: contents }), name);

async function complaint(name, text) {
  try {
    const { options, locate } = readExperiment(write(name, text));
    return await makePlan(options).then(
      () => 'accepted',
      (error) => locate(error).message,
    );
  } catch (error) {
    return error.message;
  }
}

test('keys read in any case and in the spelling of the flags, the seed stays text, and paths start at the file', () => {
  const text =
    'Model: m.ts\r\nSEED: 007\r\ntarget-error: { a: { b: 1 } }\r\nset: { map: { file: x.txt } }\r\nout: o.md\r\nexpect: a>1';
  const path = write('e.yaml', Buffer.from(`\uFEFF${text}`, 'utf16le'));
  const beside = (name) => join(path, '..', name);
  expect(readExperiment(path)).toMatchObject({
    options: {
      model: beside('m.ts'),
      seed: '007',
      targetError: { 'a.b': 1 },
      params: { map: { file: 'x.txt' } },
      origin: { folder: beside('') },
      expect: ['a>1'],
    },
    out: [beside('o.md')],
  });
});

test.each([
  ['e.yaml', 'model: rpg\ntrails: 5', /e.yaml:2: unknown key "trails". Did you mean "trials"/],
  ['e.yaml', 'model: rpg\n\ntrials: [5]', /e.yaml:3: trials must be a number/],
  ['e.yaml', 'trials: [5]\nmodle: rpg', /e.yaml:2: unknown key "modle". Did you mean "model"/],
  ['e.yaml', 'model: rpg\njson: maybe', /e.yaml:2: json must be true or false, not "maybe"/],
  ['e.yaml', 'model: rpg\nout: [a.md, 5]', /e.yaml:2: out must be text or a list of texts, not \["a.md",5\]/],
  ['e.yaml', 'model: rpg\nset: 5', /e.yaml:2: params must be a map of names to values, not 5/],
  ['e.yaml', 'model: rpg\ntrials: .inf', /e.yaml:2: trials must be a whole number .* not "Infinity"/],
  ['e.yaml', 'model: rpg\ntrials: lots', /e.yaml:2: trials must be a whole number/],
  ['e.yaml', 'model: rpg\nparams:\n  player:\n    level: 3\n    helth: 4', /e.yaml:5: .*"player.health"/],
  ['e.yaml', 'model: rpg\nparams:\n  revives: 1\n  player.level: high', /e.yaml:4: player.level must be a number/],
  ['e.yaml', 'model: rpg\nsweep:\n  revives: [1, 2]\n  spell.cost: [3, -1]', /e.yaml:4: spell.cost must be at least 0/],
  ['e.yaml', 'model: rpg\nexpect:\n  - won>0\n  - won', /e.yaml:4: cannot read the expectation/],
  ['e.yaml', 'model: rpg\nseed: 1\nseed: 2', /e.yaml:3: .*unique/],
  ['e.yaml', 'seed: 1\nmodel: pocker', /e.yaml:2: unknown model/],
  ['e.json', '{\n "model": "rpg",\n "workers": true\n}', /e.json:3: workers must be a number/],
  ['e.json', '{ "format": 1, "kind": "run" }', /stored result/],
])('%s holding %j is refused with its line', async (name, text, message) => {
  expect(await complaint(name, text)).toMatch(message);
});

test('a study reads the keys of its own schema', () => {
  const read = (text, job) => readExperiment(write('e.yaml', `model: rpg\n${text}`), job).options;
  expect(read('vary: { a: { b: 1..2 } }\nratio: { r: x/y }\ntarget-error: 3%', 'tune')).toMatchObject({
    vary: { 'a.b': '1..2' },
    ratios: { r: 'x/y' },
    targetError: '3%',
  });
  expect(read('metrics: [won]', 'sensitivity').metric).toBe('won');
  expect(() => read('metric: [won, turns]', 'sensitivity')).toThrow(/e.yaml:2: metric must be one name/);
  expect(() => read('sweep: { a: [1] }', 'tune')).toThrow(/tune does not take the key sweep.*shufflekit run/);
});
