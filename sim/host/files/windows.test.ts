// Windows' refusals, injected: it cuts no file that is open for appending, and replaces none that a program holds.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { run } from '../../index.ts';
import { checkWritable, writeTextFile } from './files.ts';

const { platform } = process;
let [folder, path] = ['', ''];

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'shufflekit-test-'));
  path = join(folder, 'a.csv');
  return () => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
    Object.defineProperty(process, 'platform', { value: platform });
    fs.rmSync(folder, { recursive: true });
  };
});

function refuse(name, code, when) {
  const real = fs[name];
  const spy = vi.spyOn(fs, name).mockImplementation((...args) => {
    if (when(...args)) throw Object.assign(new Error(code), { code });
    return real(...args);
  });
  syncBuiltinESMExports();
  return spy;
}

test('rows are written and go on, though a scanner holds each new file for a moment', async () => {
  const opens = refuse('openSync', '', () => false).mock;
  const flagsOf = (descriptor) => opens.calls[opens.results.findLastIndex(({ value }) => value === descriptor)][1];
  const appends = (flags) => (typeof flags === 'string' ? flags.includes('a') : flags & fs.constants.O_APPEND);
  refuse('ftruncateSync', 'EPERM', (descriptor) => appends(flagsOf(descriptor)));
  let renames = 0;
  refuse('renameSync', 'EPERM', () => ++renames % 2 === 1);
  const model = { name: 'one', trial: () => ({ x: 1 }) };
  for (const trials of [2, 4]) await run({ model, trials, rows: path, checkpoint: join(folder, 'saved') });
  expect(fs.readFileSync(path, 'utf8')).toBe('trial,x\n0,1\n1,1\n2,1\n3,1\n');
  expect(fs.readdirSync(folder).sort()).toEqual(['a.csv', 'saved']);
});

test('a draft that cannot be removed does not hide why the file was not written', async () => {
  refuse('renameSync', 'ENOSPC', () => true);
  refuse('rmSync', 'EBUSY', () => true);
  await expect(writeTextFile(path, 'new')).rejects.toThrow('the disk is full');
});

test('a file that Excel holds is refused before the work', () => {
  fs.writeFileSync(path, 'old');
  Object.defineProperty(process, 'platform', { value: 'win32' });
  checkWritable(path);
  refuse('openSync', 'EBUSY', (name) => name === path);
  expect(() => checkWritable(path)).toThrow('another program has it open');
  expect(fs.readFileSync(path, 'utf8')).toBe('old');
});

test('a drive that is not there is named as missing', () => {
  vi.spyOn(fs.realpathSync, 'native').mockImplementation(() => {
    throw Object.assign(new Error('ENOENT'), { code: 'ENOENT' });
  });
  expect(() => checkWritable(path)).toThrow('no such file or folder');
});
