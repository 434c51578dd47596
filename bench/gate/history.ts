import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../sim/core/input/errors.ts';
import { updateTextFile } from '../../sim/host/files/file-lock.ts';
import { checkWritable } from '../../sim/host/files/files.ts';
import { PACKAGE_ROOT } from '../../sim/host/installation.ts';
import { readStored } from '../../sim/stored/read.ts';
import { describeWorkingTree } from './checkout/git.ts';
import { type BenchDocument, type HistoryDocument, historyDocumentSchema } from './documents.ts';
import { findSuites } from './suites/open-suite.ts';

/** Fails before the work if a run could not be added to this file, which need not exist yet. */
export function checkHistory(path: string): void {
  checkWritable(path);
  readRuns(path);
}

export async function appendToHistory(path: string, document: BenchDocument): Promise<void> {
  const { file, files, cases, environment } = document;
  const folder = file === undefined ? PACKAGE_ROOT : dirname(findSuites(files ?? [file])[0]!.path);
  const tree = await describeWorkingTree(folder);
  const timed = cases.flatMap(({ name, unit, timing }) => {
    if (!timing) return [];
    const { processes: _, ...summary } = timing;
    return [{ name, unit, timing: summary }];
  });
  await updateTextFile(path, () => {
    const runs = [...readRuns(path), { file, files, ...tree, cases: timed, environment }];
    const history: HistoryDocument = { format: 1, kind: 'history', runs, environment };
    return `${JSON.stringify(history, null, 2)}\n`;
  });
}

function readRuns(path: string): HistoryDocument['runs'] {
  const stored = existsSync(path) ? readStored(path) : undefined;
  if (stored === undefined) return [];
  const [issue] = historyDocumentSchema.safeParse(stored).error?.issues ?? [];
  if (issue) {
    const place = issue.path.length > 0 ? `${issue.path.join('.')}: ` : '';
    throw new InputError(`${path} is no history that this version can add to (${place}${issue.message})`);
  }
  // As stored, not as parsed, to keep the fields that a later version wrote.
  return (stored as HistoryDocument).runs;
}
