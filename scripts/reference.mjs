// Writes docs/reference.md from the built declarations: every export, and the types that they name. With --check it
// fails if that page is stale. It leans on the layout that tsc emits, in which only top-level statements start a line.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const PAGE = 'docs/reference.md';
const STATEMENT = /^(\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)?([a-z].*(?:\n[ \])}>].*|\n\/\*\*.*(?=\n \|))*)/gm;
const DECLARATION = /^(export )?(?:declare )?((?:abstract )?class|const|function|interface|type) (\w+)/;
const FIELD = /^ {4}(\/\*\*.*| \*.*|(readonly )?\w+\??:)/gm;
/** Types that signatures name but that no user makes or reads. */
const OPAQUE = ['ArenaSetup', 'Game', 'OptionsOf'];
const COMMENTS = /\/\*\*[\s\S]*?\*\//g;

const modules = new Map();

/** A file's declarations and the names that it takes from other files, each by its name there. */
function moduleAt(file) {
  if (modules.has(file)) return modules.get(file);
  const module = { declared: new Map(), taken: new Map(), exported: [], stars: [] };
  modules.set(file, module);
  for (const [, comment = '', code] of readFileSync(file, 'utf8').matchAll(STATEMENT)) {
    const [, isExported, kind, name] = code.match(DECLARATION) ?? [];
    if (name) {
      const overloads = module.declared.get(name)?.code.concat('\n') ?? '';
      module.declared.set(name, {
        file,
        kind,
        name,
        comment,
        code: overloads + code.replace(/^(export )?(declare )?/, ''),
      });
      if (isExported) module.exported.push(name);
      continue;
    }
    const from = code.match(/from ['"](.+)['"]/)?.[1];
    if (code.startsWith('export * from')) module.stars.push(fileOf(file, from));
    for (const item of (code.match(/\{(.*)\}/)?.[1] ?? code.match(/\* as \w+/)?.[0] ?? '').split(',')) {
      const [there, here = there] = item
        .trim()
        .replace(/^type /, '')
        .split(' as ');
      if (here && from) module.taken.set(here, { from, there });
      if (here && code.startsWith('export')) module.exported.push(here);
    }
  }
  return module;
}

const fileOf = (file, specifier) => join(dirname(file), specifier.replace(/\.[jt]s$/, '.d.ts'));

function exportsOf(file) {
  const { exported, stars } = moduleAt(file);
  return [...new Set([...exported, ...stars.flatMap(exportsOf)])];
}

/** The declaration of `name` or `namespace.name` as `file` sees it. */
function find(file, name) {
  const { declared, taken, stars } = moduleAt(file);
  const [first, member] = name.split('.');
  if (declared.has(first)) return declared.get(first);
  if (!taken.has(first)) return stars.map((star) => find(star, name)).find(Boolean);
  const { from, there } = taken.get(first);
  if (!from.startsWith('.')) return { name, comment: '', code: `// From the package ${from}`, kind: 'package' };
  return find(fileOf(file, from), there === '*' ? member : there);
}

/** What to print for a declaration, and the file in which its names have their meaning. */
function shown(declaration) {
  const { file, name, comment, code } = declaration;
  const [, from, lazy] = code.match(/^const \w+: typeof import\("(.+)"\)\.(\w+);$/) ?? [];
  if (lazy) return { ...find(fileOf(file, from), lazy), comment };
  if (/^type .*\b(infer|output)</.test(code) && name.endsWith('Document')) {
    return { comment, code: `type ${name} // See shufflekit/document.schema.json` };
  }
  // A type that is inferred from schemas is given as the names and comments of their fields.
  const schemas = [
    ...(code.match(/^type .*(OptionsOf|infer|input|output)<typeof .*/)?.[0].matchAll(/typeof (\w+)/g) ?? []),
  ];
  const fields = schemas.flatMap(([, schema]) => find(file, schema)?.code.match(FIELD) ?? []);
  if (fields.length > 0) {
    const list = fields.map((line) => line.replace('readonly ', '').replace(/^( +\w+)\??:$/, '$1,')).join('\n');
    return {
      comment,
      code: `type ${name} = {\n${list}\n}${code.match(/> (& [\s\S]*)/)?.[1].replace(/^/, ' ') ?? ';'}`,
    };
  }
  const [, list] = code.match(/= \(typeof (\w+)\)\[number\];$/) ?? [];
  const values = list && find(file, list).code.match(/readonly \[(.*)\];$/)?.[1];
  if (values) return { comment, code: `type ${name} = ${values.replaceAll(', ', ' | ')};` };
  const isLongConstant = declaration.kind === 'const' && code.split('\n').length > 12;
  return { file, comment, code: isLongConstant ? `${code.split('\n')[0]} … }` : code };
}

const printed = new Set();
const mentioned = new Set();

function section(declaration) {
  printed.add(declaration);
  const { file, comment, code } = shown(declaration);
  const text = code.replace(/^ +(private .*|#private;)\n/gm, '');
  for (const [name] of file ? text.replace(COMMENTS, '').matchAll(/(?<![.\w])(?<!typeof )([a-z]+\.)?[A-Z]\w+/g) : []) {
    const type = find(file, name);
    if (/class|interface|type/.test(type?.kind) && !OPAQUE.includes(name)) mentioned.add(type);
  }
  const body = `${comment}${text}`
    .replace(/import\(".+?"\)\./g, '')
    .replace(/^( {4})+/gm, (indent) => indent.slice(indent.length / 2));
  return `### ${declaration.name}\n\n\`\`\`typescript\n${body}\n\`\`\``;
}

const parts = [
  '# Reference',
  'Look up the signature of anything that the package exports. `npm run reference` generates this page from the source, ' +
    'so edit the doc comments there. `shufflekit COMMAND --help` lists the flags of a command.',
];
for (const [entry, { types }] of Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports)) {
  const names = types ? exportsOf(types).sort((a, b) => a.localeCompare(b, 'en')) : [];
  if (names.length > 0) parts.push(`## shufflekit${entry.slice(1)}`);
  for (const name of names) {
    const declaration = find(types, name);
    if (!declaration) throw new Error(`${types} exports ${name}, whose declaration was not found`);
    printed.add(declaration);
    parts.push(section(declaration).replace(/^### .*/, `### ${name}`));
  }
}
parts.push('## Supporting types', 'The signatures above use these types. The package does not export them by name.');
const supporting = [];
for (const type of mentioned) if (!printed.has(type)) supporting.push(section(type));
const page = `${[...parts, ...supporting.sort()].join('\n\n')}\n`;

if (!process.argv.includes('--check')) writeFileSync(PAGE, page);
else if (readFileSync(PAGE, 'utf8') !== page) {
  console.error(`${PAGE} is stale. Run \`npm run reference\` and commit the result.`);
  process.exit(1);
}
