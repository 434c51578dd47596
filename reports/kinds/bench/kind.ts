import { type BenchDocument, benchDocumentSchema } from '../../../bench/gate/documents.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import type { Kind } from '../../kind.ts';
import { benchOutline, suiteWords } from './outline.ts';
import { benchTable } from './table.ts';

export const bench: Kind<BenchDocument> = {
  schema: benchDocumentSchema,
  outline: benchOutline,
  table: benchTable,
  pictures: async (document) => (await import('./figures.ts')).benchFigures(document),
  provenance: (document) => ({ commands: [commandOfBench(document)] }),
};

function commandOfBench(document: BenchDocument): string {
  const { seconds, baseline } = document;
  const suite = suiteWords(document);
  if (baseline) return shellCommand(['bench', 'counts', ...suite, '--baseline', baseline.file]);
  return shellCommand(['bench', ...suite, ...(seconds === undefined ? [] : ['--seconds', seconds])]);
}
