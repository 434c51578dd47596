import { type EquityDocument, equityDocumentSchema } from '../../../sim/engines/poker/documents.ts';
import type { Kind } from '../../kind.ts';
import { paramFacts } from '../../provenance.ts';
import { equityOutline } from './outline.ts';
import { equityTable } from './table.ts';

export const equity: Kind<EquityDocument> = {
  schema: equityDocumentSchema,
  outline: equityOutline,
  table: equityTable,
  pictures: async (document) => (await import('./figures.ts')).equityFigures(document),
  provenance: ({ params, seed }) => ({ facts: seed === undefined ? [] : [['Seed', seed]], params: paramFacts(params) }),
};
