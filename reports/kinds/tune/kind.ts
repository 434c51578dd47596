import { type TuneDocument, tuneDocumentSchema } from '../../../sim/jobs/tune/document.ts';
import type { Kind } from '../../kind.ts';
import { studyProvenance } from '../study/blocks.ts';
import { tuneCommands } from './commands.ts';
import { tuneOutline, tuneWarnings } from './outline.ts';
import { tuneTable } from './table.ts';

export const tune: Kind<TuneDocument> = {
  schema: tuneDocumentSchema,
  outline: tuneOutline,
  table: tuneTable,
  pictures: async (document) => (await import('./figures.ts')).tuneFigures(document),
  warnings: tuneWarnings,
  provenance: (document) => studyProvenance(document, tuneCommands(document)),
};
