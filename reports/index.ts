import type { RunDocument } from '../sim/core/documents/run.ts';
import { checkOptions } from '../sim/core/input/check-options.ts';
import { InputError } from '../sim/core/input/errors.ts';
import { differenceOf } from '../sim/jobs/compare/compare-runs.ts';
import type { DifferenceDocument } from '../sim/jobs/compare/document.ts';
import { checkDocument } from './check-document.ts';
import type { Document } from './kinds.ts';
import { csvReport } from './render/csv-report.ts';
import type { HtmlOptions } from './render/html/html-report.ts';
import type { TerminalOptions } from './render/terminal.ts';
import { markdownReport, terminalReport } from './render/text-report.ts';

export { readResult } from './check-document.ts';
export type { DifferenceDocument, Document, HtmlOptions, TerminalOptions };

/** One page that works offline, with the charts of each document and the replay of an arena. */
export async function renderHtml(documents: Document | Document[], options: HtmlOptions = {}): Promise<string> {
  checkOptions('renderHtml', options, 'title');
  if (options.title !== undefined && typeof options.title !== 'string') throw new InputError('title must be text');
  const checked = checkDocuments(documents);
  // The chart library is slow to load, and the other renderers do without it.
  return (await import('./render/html/html-report.ts')).htmlReport(checked, options);
}

/** GitHub-flavoured Markdown, for a pull request or a job summary. */
export function renderMarkdown(documents: Document | Document[]): string {
  return markdownReport(checkDocuments(documents));
}

/** One tidy table: for a run, a row for each point and outcome. Several documents share it, by column name. */
export function renderCsv(documents: Document | Document[]): string {
  return csvReport(checkDocuments(documents));
}

/** What `shufflekit report` prints. */
export function renderTerminal(documents: Document | Document[], options: TerminalOptions = {}): string {
  checkOptions('renderTerminal', options, 'color columns');
  if (options.columns !== undefined && !(options.columns > 0)) throw new InputError('columns must be above 0');
  return terminalReport(checkDocuments(documents), options);
}

/** Sets two runs of one model side by side: each metric of the second minus that of the first, with an interval. */
export function compareRuns(first: RunDocument, second: RunDocument): DifferenceDocument {
  const checkRun = (given: unknown, name: string) => {
    const run = checkDocument(given, name);
    if (run.kind !== 'run') throw new InputError(`${name} must be of the kind run`);
    return run;
  };
  return differenceOf(checkRun(first, 'first'), checkRun(second, 'second'));
}

function checkDocuments(given: unknown): Document[] {
  if (!Array.isArray(given)) return [checkDocument(given, 'the argument')];
  if (given.length === 0) throw new InputError('there are no documents to render');
  return given.map((document, index) => checkDocument(document, `documents[${index}]`));
}
