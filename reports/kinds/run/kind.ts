import { type RunDocument, runDocumentSchema } from '../../../sim/core/documents/run.ts';
import type { Kind } from '../../kind.ts';
import { danglingReference } from './fault.ts';
import { runOutline } from './outline.ts';
import { runProvenance } from './provenance.ts';
import { runTable } from './table.ts';
import { runWarnings } from './warnings.ts';

export const run: Kind<RunDocument> = {
  schema: runDocumentSchema,
  outline: runOutline,
  table: runTable,
  pictures: async (document) => (await import('./figures/pictures.ts')).runPictures(document),
  faultOf: danglingReference,
  warnings: runWarnings,
  provenance: runProvenance,
};
