// The licences of other people's code that ships inside dist/. Packages that npm installs beside it bring their own.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const NOTICES_FILE = 'dist/THIRD-PARTY-NOTICES.txt';
// Its compiler links its runtime and standard library into every WebAssembly kernel.
const KERNEL_RUNTIME = 'node_modules/assemblyscript';
const RULE = '='.repeat(80);

/** `folders` are those of the packages that went into the bundles. */
export function writeNotices(folders) {
  const packagesByText = new Map();
  for (const folder of [...new Set([...folders, KERNEL_RUNTIME])].sort()) {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const text = noticeOf(folder);
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version}`]);
  }
  const sections = [...packagesByText].map(([text, packages]) => [RULE, ...packages, RULE, '', text].join('\n'));
  const lead = 'The files in this folder hold code of the packages below, each under the terms that follow its name.';
  writeFileSync(NOTICES_FILE, `${[lead, ...sections].join('\n\n')}\n`);
}

function noticeOf(folder) {
  const names = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  if (names.length === 0) throw new Error(`${folder} is bundled into the package, but has no licence file`);
  return names
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8').trim())
    .join('\n\n');
}
