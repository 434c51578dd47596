import { expect, test } from 'vitest';
import { shufflekit } from '../testing/shufflekit.ts';

test('every command’s help has an example of that command', async () => {
  const { stdout } = await shufflekit(['--help']);
  const commands = [
    ...stdout
      .split('Simulate:')[1]
      .split('Examples:')[0]
      .matchAll(/^ {2}(\w+) {2}/gm),
  ].map(([, name]) => name);
  expect(commands).toHaveLength(16);
  for (const command of [...commands, 'bench compare', 'bench counts']) {
    const help = await shufflekit([...command.split(' '), '--help']);
    expect([help.status, help.stdout.split('Examples:')[1]]).toEqual([
      0,
      expect.stringContaining(`shufflekit ${command}`),
    ]);
  }
});

test('a misspelt command exits 2 and names the right one', async () => {
  expect(await shufflekit(['equty'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean equity?'),
  });
});
