// A bundle is fast, but two things in it differ from the files that it was made of: names, and where the code lies.
// One pass over the finished bundle puts both right. No edit adds or drops a line, so the source map still holds.
import { SourceMap } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type CallExpression, type Node, parse } from 'acorn';
import { ancestor } from 'acorn-walk';
import type { BuildOptions } from 'esbuild';
import { builtFile } from '../installation.ts';

const PLACE_MODULE = pathToFileURL(builtFile('sim/host/user-code/place.js')).href;

export const UNBUNDLING_OPTIONS = {
  keepNames: true,
  // Bundled CommonJS uses `require`, which an ES module lacks.
  banner: {
    js: `import{createRequire as __createRequire}from'node:module';var require=__createRequire(import.meta.url);`,
  },
  // Every question about a file's place becomes one about `import.meta`.
  define: {
    __dirname: 'import.meta.dirname',
    __filename: 'import.meta.filename',
    'require.resolve': 'import.meta.require.resolve',
  },
  sourcemap: 'external',
  sourcesContent: false,
} satisfies BuildOptions;

/** Where bundles are written, and the copy that `shufflekit` resolves to. */
export interface Origin {
  folder: string;
  packageRoot: string;
}

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** The runnable code, and whether it has an `import()` that only running it can resolve. */
export function unbundle(code: string, mapText: string, origin: Origin): { code: string; importsLater: boolean } {
  const map = new SourceMap(JSON.parse(mapText));
  const edits: Edit[] = [];
  const places = new Map<string, string>();
  let importsLater = false;

  function askPlace(node: Node, length: number, member: string): void {
    const { line, column } = node.loc!.start;
    const entry = map.findEntry(line - 1, column);
    if (!('originalSource' in entry)) return;
    const source = entry.originalSource;
    // A file on another drive than the bundle has no relative name.
    const file = source.startsWith('file:')
      ? fileURLToPath(source)
      : resolve(origin.folder, decodeURIComponent(source));
    if (!places.has(file)) places.set(file, `__place${places.size}`);
    edits.push({ start: node.start, end: node.start + length, text: places.get(file) + member });
  }

  ancestor(parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true }), {
    MetaProperty(node) {
      if (node.meta.name === 'import') askPlace(node, 'import.meta'.length, '');
    },
    ImportExpression(node) {
      if (node.source.type === 'Literal') return;
      importsLater = true;
      askPlace(node, 'import'.length, '.import');
    },
    CallExpression(node, _, ancestors) {
      const callee = node.callee.type === 'Identifier' ? node.callee.name : '';
      if (callee === '__require') askPlace(node, callee.length, '.require');
      if (callee === '__name') edits.push(...dropNeedlessNaming(node, ancestors.at(-2)!, code));
    },
  });

  let [edited, done] = ['', 0];
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    edited += code.slice(done, start) + text;
    done = end;
  }
  const declarations = [...places].map(
    ([file, name]) => `var ${name} = __placeOf(${JSON.stringify({ ...origin, file })});`,
  );
  const header =
    places.size > 0 ? `import { placeOf as __placeOf } from "${PLACE_MODULE}"; ${declarations.join(' ')}` : '';
  const mapUrl = `data:application/json;base64,${Buffer.from(mapText).toString('base64')}`;
  return {
    code: `${header}${(edited + code.slice(done)).replace(/^#!.*/, '')}\n//# sourceMappingURL=${mapUrl}\n`,
    importsLater,
  };
}

/**
 * esbuild keeps names by calling `__name(function, "name")` wherever a function is made, which in a hot loop costs many
 * times the closure itself. Nearly always the language gives that very name, and the call can go.
 */
function dropNeedlessNaming(call: CallExpression, parent: Node, code: string): Edit[] {
  const [target, wanted] = call.arguments as [Node, Node];
  const textOf = (node: Node): string => code.slice(node.start, node.end);
  const { id, left, key } = parent as Node & Partial<Record<'id' | 'left' | 'key', Node>>;
  const namer = target.type === 'Identifier' ? target : ((target as Node & { id?: Node }).id ?? id ?? left ?? key);
  if (!namer || ![textOf(namer), `"${textOf(namer)}"`].includes(textOf(wanted))) return [];
  // Blanks, so that columns stay where the source map has them.
  const blank = (start: number, end: number): Edit => ({ start, end, text: code.slice(start, end).replace(/./g, ' ') });
  return [blank(call.start, target.start), blank(target.end, call.end)];
}
