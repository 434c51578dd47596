import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { updateTextFile } from '../../../host/files/file-lock.ts';
import { defineModel, run } from '../../../index.ts';

let folder = '';
const at = (name) => join(folder, name);
const read = (name) => readFileSync(at(name), 'utf8');
const everything = () => Object.fromEntries(readdirSync(folder).map((name) => [name, read(name)]));
const refusal = (text) => ({ name: 'InputError', message: expect.stringContaining(text) });

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'shufflekit-test-'));
  return () => rmSync(folder, { recursive: true });
});

const model = defineModel({
  name: 'awkward',
  trial: (_, random) => ({
    size: random.normal(0, 1),
    text: random.pick(['=1', "'tis", '', 'a,\n"b",\n', 'é']),
    items: random.pick([[], ['', 'a,b'], ['c']]),
    ...(random.chance(0.05) && { rare: true }),
  }),
});
const play = (seed, trials, files) => run({ model, seed, trials, rows: at('r.csv'), ...files });
const saving = (name) => ({ checkpoint: at(name) });

function forgetDigest(name) {
  writeFileSync(at(name), read(name).replace(/(?<=]),"digest":"\w+"/, ''));
}

test.for([
  ['its digest', () => {}],
  ['its summaries', forgetDigest],
])('a checkpoint knows its rows by %s', async ([, age]) => {
  await play('A', 300, { rows: at('whole.csv') });
  await play('A', 100, saving('a.json'));
  age('a.json');
  const rowsOfA = read('r.csv');
  await play('B', 100, saving('b.json'));
  for (const rows of [read('r.csv'), rowsOfA.replace(/\n50,-?\d/, '\n50,7'), rowsOfA.slice(0, -200)]) {
    writeFileSync(at('r.csv'), rows);
    const before = everything();
    await expect(play('A', 300, saving('a.json'))).rejects.toMatchObject(refusal('r.csv cannot go on'));
    expect(everything()).toEqual(before);
  }
  writeFileSync(at('r.csv'), rowsOfA);
  writeFileSync(at('r.csv.partial'), '0,left by another run\n');
  await play('A', 300, saving('a.json'));
  expect(read('r.csv')).toBe(read('whole.csv'));
});

test.for([
  ['rpg', { revives: [0, 1] }],
  ['poker', undefined],
])('the %s rows that version 0.1.0 wrote go on, and those of another seed do not', async ([model, sweep]) => {
  cpSync('cli/samples/rows-0.1.0', folder, { recursive: true });
  const options = { model, sweep, trials: 50, workers: 1, seed: 'kept' };
  const checkpoint = at(`${model}.json`);
  await run({ ...options, seed: 'other', rows: at('other.csv') });
  await expect(run({ ...options, checkpoint, rows: at('other.csv') })).rejects.toMatchObject(refusal('another run'));
  const stored = read(`${model}.csv`);
  const { timing } = await run({ ...options, checkpoint, rows: at(`${model}.csv`) });
  await run({ ...options, rows: at('whole.csv') });
  expect([timing.resumedTrials, read(`${model}.csv`)]).toEqual([20, read('whole.csv')]);
  expect(read('whole.csv').startsWith(stored)).toBe(true);
});

test('rows start with the mark that Excel needs only if they hold accents, and go on without it too', async () => {
  await play('A', 300, { rows: at('whole.csv') });
  await play('A', 100, saving('a.json'));
  expect(read('r.csv')).toMatch(/^\uFEFFtrial,/);
  // As earlier versions wrote them.
  writeFileSync(at('r.csv'), read('r.csv').slice(1));
  await play('A', 300, saving('a.json'));
  expect(read('r.csv')).toBe(read('whole.csv'));
  await play('A', 3, { model: defineModel({ name: 'plain', trial: () => ({ text: 'e' }) }) });
  expect(read('r.csv')).toBe('trial,text\n0,e\n1,e\n2,e\n');
});

test('neighbours are left alone', async () => {
  const neighbours = { 'r.csv.copy': 'mine', 'r.csv.lock': 'mine', 'notes.csv.partial': 'mine' };
  for (const [name, text] of Object.entries(neighbours)) writeFileSync(at(name), text);
  await play('A', 10);
  await expect(play('A', 10, { rows: at('notes.csv') })).rejects.toMatchObject(refusal('is in the way'));
  await expect(play('A', 10, saving('r.csv.partial'))).rejects.toMatchObject(refusal('two purposes'));
  expect(everything()).toEqual({ ...neighbours, 'r.csv': expect.stringMatching(/^\uFEFF?trial,size/) });
});

test('links are followed, even to files that are yet to come, and a file keeps its permissions', async () => {
  symlinkSync('far/rows.csv', at('r.csv'));
  symlinkSync('far/saved.json', at('a.json'));
  await play('A', 10, saving('a.json'));
  chmodSync(at('far/rows.csv'), 0o600);
  await play('A', 20, saving('a.json'));
  expect(['r.csv', 'a.json'].map((name) => lstatSync(at(name)).isSymbolicLink())).toEqual([true, true]);
  expect([JSON.parse(read('far/saved.json')).trials, statSync(at('far/rows.csv')).mode & 0o777]).toEqual([20, 0o600]);
  expect(read('far/rows.csv')).toContain('\n19,');
});

test.for(['rows', 'checkpoint'])('a pipe is refused as %s, and stays a pipe', async (option) => {
  execFileSync('mkfifo', [at('pipe')]);
  await expect(play('A', 10, { [option]: at('pipe') })).rejects.toMatchObject(refusal('name a plain file'));
  expect(statSync(at('pipe')).isFIFO()).toBe(true);
});

test.for(['rows', 'checkpoint'])('of two runs at once on the same %s, one is refused', async (option) => {
  symlinkSync('file', at('link'));
  const start = (name) => run({ model, seed: 'A', trials: 1000, [option]: at(name) });
  const endings = await Promise.allSettled([start('file'), start('link')]);
  expect(endings.flatMap(({ reason }) => reason ?? [])).toMatchObject([refusal('in use by another run')]);
  await expect(start('link')).resolves.toMatchObject({ kind: 'run' });
});

test('rows that something else wrote to are not passed off as those of the run', async () => {
  const onProgress = ({ done }) => done === 100 && writeFileSync(at('r.csv.partial'), '9', { flag: 'r+' });
  await expect(play('A', 100, { onProgress })).rejects.toMatchObject({
    message: expect.stringContaining('something else has written'),
    result: { results: [{ trials: 100 }] },
  });
  expect(everything()).toEqual({});
});

test('updates at once take turns', async () => {
  writeFileSync(at('log'), '');
  await Promise.all([...'abc'].map((letter) => updateTextFile(at('log'), () => read('log') + letter)));
  expect([...read('log')].sort().join('')).toBe('abc');
});

test('a model object that was edited is refused, though its first trials play as before', async () => {
  const resume = (trial, trials) =>
    run({ model: defineModel({ name: 'rare', trial }), seed: 1, trials, ...saving('c.json') });
  const before = (_, random) => ({ failed: random.chance(1e-9) });
  await resume(before, 100);
  await expect(resume((_, random) => ({ failed: random.chance(2e-9) }), 200)).rejects.toMatchObject(refusal('code'));
  expect((await resume(before, 200)).timing.resumedTrials).toBe(100);
});
