import { extname } from 'node:path';
import type { Command } from 'commander';
import type { Outline } from '../reports/outline.ts';
import { outlineToTerminal } from '../reports/terminal.ts';
import { InputError } from '../sim/input/errors.ts';
import { checkWritable, writeTextFile } from '../sim/run/files.ts';
import { notify } from './exit.ts';
import { collect } from './help.ts';

export interface OutputOptions {
  json?: boolean;
  out?: string[];
}

const EXTENSIONS = ['.json', '.csv', '.md', '.html'];

/** Adds `--json` and `--out`. Each file is checked as it is parsed, so a bad one is found before the work. */
export function addOutputOptions(command: Command): Command {
  return command
    .option('--json', 'print one JSON document and nothing else')
    .option('--out <file>', `also write a file: ${EXTENSIONS.join(', ')} (may repeat)`, (path, earlier?: string[]) => {
      checkOutputFile(path);
      return collect(path, earlier);
    });
}

export function checkOutputFile(path: string): void {
  if (!EXTENSIONS.includes(extname(path).toLowerCase())) {
    throw new InputError(`cannot tell the format of ${path}: end its name in ${EXTENSIONS.join(', ')}`);
  }
  checkWritable(path);
}

export function printOutline(outline: Outline): void {
  const { isTTY, columns } = process.stdout;
  const color = isTTY ? process.stdout.hasColors() : Number(process.env.FORCE_COLOR) > 0;
  process.stdout.write(outlineToTerminal(outline, { color, columns: columns || Infinity }));
}

/** Prints a document and writes the `--out` files. */
export async function emit<Document>(
  document: Document,
  outline: (document: Document) => Outline,
  { json, out = [] }: OutputOptions,
): Promise<void> {
  const jsonText = () => `${JSON.stringify(document, null, 2)}\n`;
  if (json) process.stdout.write(jsonText());
  else printOutline(outline(document));
  for (const path of out) {
    const { outlineToMarkdown } = await import('../reports/markdown.ts');
    await writeTextFile(path, path.endsWith('.json') ? jsonText() : outlineToMarkdown(outline(document)));
    notify(`Wrote ${path}`);
  }
}
