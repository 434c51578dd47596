import { type CountDocument, countDocumentSchema } from '../../../sim/engines/poker/documents.ts';
import type { Kind } from '../../kind.ts';
import { paramFacts } from '../../provenance.ts';
import { countOutline } from './outline.ts';
import { countTable } from './table.ts';

export const count: Kind<CountDocument> = {
  schema: countDocumentSchema,
  outline: countOutline,
  table: countTable,
  pictures: async (document) => (await import('./figures.ts')).countFigures(document),
  provenance: ({ params }) => ({ params: paramFacts(params) }),
};
