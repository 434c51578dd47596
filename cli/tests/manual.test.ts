import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, shufflekit } from '../testing/shufflekit.ts';

const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
const textOf = (page) => readFileSync(page, 'utf8');
const proseOf = (page) => textOf(page).replace(/^```.*?^```/gms, '');
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
const anchorsOf = (page) => [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const broken = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

/** A line such as `f(x); // 3744` says what it gives. */
const STATED_VALUE = /^(\S.*); \/\/ (true|false|\d+|'.*'|\[.*\])$/gm;
/** These need a git history or vitest, or take many seconds. Their commands have tests of their own. */
const NOT_RUN = /\b(compareBench|testProps|tune)\(/;

test("the manual's programs type-check in a strict project, run, and give the values that they state", async () => {
  const files = { 'package.json': '{ "type": "module" }' };
  for (const page of PAGES) {
    for (const { 1: code, index } of textOf(page).matchAll(/^```ts\n(.*?)^```/gms)) {
      // One program may import another, by the name in its first line.
      const name = code.match(/^\/\/ (\S+\.ts)\n/)?.[1];
      const checked = `${code.replace(STATED_VALUE, 'same($1, $2);')}import { deepStrictEqual as same } from 'node:assert';`;
      if (/^import /m.test(code)) files[name && !files[name] ? name : `${basename(page, '.md')}-${index}.ts`] = checked;
    }
  }
  const programs = Object.keys(files).filter((name) => name.endsWith('.ts'));
  expect(programs.length).toBeGreaterThan(20);
  const cwd = scratch(files);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(resolve('.'), join(cwd, 'node_modules/shufflekit'), 'junction');
  symlinkSync(resolve('node_modules/@types'), join(cwd, 'node_modules/@types'), 'junction');
  const flags = '--strict --module nodenext --target es2023 --types node --rewriteRelativeImportExtensions';
  const tsc = resolve('node_modules/typescript/bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags.split(' '), ...programs], {
    cwd,
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });

  cpSync('examples/maps', join(cwd, 'examples/maps'), { recursive: true });
  await shufflekit(['run', 'rpg', '--trials', 100, '--out', 'out/before.json'], { cwd });
  const runnable = programs.filter((name) => !NOT_RUN.test(files[name]));
  const script = runnable.map((name) => `await import('./${basename(name, '.ts')}.js');`).join('\n');
  writeFileSync(join(cwd, 'all.js'), script);
  expect(spawnSync(process.execPath, ['all.js'], { cwd, encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' });
});
