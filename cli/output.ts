import { extname } from 'node:path';
import type { Document } from '../reports/kinds.ts';
import type { HtmlOptions } from '../reports/render/html/html-report.ts';
import type { Outline } from '../reports/render/outline.ts';
import { outlineToTerminal } from '../reports/render/terminal.ts';
import { InputError } from '../sim/core/input/errors.ts';
import { type OptionsOf, option } from '../sim/core/input/options.ts';
import { checkWritable, writeTextFile } from '../sim/host/files/files.ts';
import { refusedRead } from '../sim/host/files/protect-inputs.ts';
import { withRelativePaths } from '../sim/host/files/relative-paths.ts';
import { notify, reportFailure } from './exit.ts';
import { print, terminalOptions } from './standard-output.ts';

// Each is loaded only when a file asks for it, to keep start-up quick.
const RENDERERS: Record<string, (documents: Document[], options: HtmlOptions) => Promise<string>> = {
  '.json': async ([document]) => jsonText(document),
  '.csv': async (documents) => (await import('../reports/render/csv-report.ts')).csvReport(documents),
  '.md': async (documents) => (await import('../reports/render/text-report.ts')).markdownReport(documents),
  '.html': async (documents, options) =>
    (await import('../reports/render/html/html-report.ts')).htmlReport(documents, options),
};
const EXTENSIONS = Object.keys(RENDERERS);

export const extensionOf = (path: string): string => extname(path).toLowerCase();

export const OUTPUT_OPTIONS = {
  json: option.toggle('--json', 'print one JSON document and nothing else'),
  out: option.texts('--out <file>', `also write a file: ${EXTENSIONS.join(', ')}`, { writes: 'replaced' }),
};
export type OutputOptions = OptionsOf<typeof OUTPUT_OPTIONS>;

export const JUNIT_OPTION = { junit: option.replacedFile('--junit <file>', 'also write a JUnit XML report') };

export function checkOutputFile(path: string): void {
  if (!EXTENSIONS.includes(extensionOf(path))) {
    throw new InputError(`cannot tell the format of ${path}: end its name in ${EXTENSIONS.join(', ')}`);
  }
  checkWritable(path);
}

export function printOutline(outline: Outline): void {
  print(outlineToTerminal(outline, terminalOptions()));
}

export const jsonText = (document: unknown): string => `${JSON.stringify(withRelativePaths(document), null, 2)}\n`;

/** Prints a document and writes the `--out` files. */
export async function emit<Emitted extends Document>(
  document: Emitted,
  outline: (document: Emitted) => Outline,
  { json, out = [] }: OutputOptions,
): Promise<void> {
  // Users' code may have caught the refusal, and gone on without its input.
  const refusal = refusedRead();
  if (refusal) throw refusal;
  if (json) print(jsonText(document));
  else printOutline(outline(withRelativePaths(document)));
  await writeReports([document], out);
}

/** Writes each file in the format that its extension names. A .json file holds the first document alone. */
export async function writeReports(
  documents: Document[],
  paths: readonly string[],
  options: HtmlOptions = {},
): Promise<void> {
  for (const path of paths) {
    await writeOutput(path, () => RENDERERS[extensionOf(path)]!(withRelativePaths(documents), options));
  }
}

/** A failure is reported and sets the exit status, but does not stop other outputs. */
export async function writeOutput(path: string, render: () => Promise<string>): Promise<void> {
  try {
    await writeTextFile(path, await render());
    notify(`Wrote ${path}`);
  } catch (error) {
    reportFailure(error);
  }
}
