import { type PaytableDocument, paytableDocumentSchema } from '../../../sim/engines/poker/documents.ts';
import type { Kind } from '../../kind.ts';
import { paramFacts } from '../../provenance.ts';
import { paytableOutline } from './outline.ts';
import { paytableTable } from './table.ts';

export const paytable: Kind<PaytableDocument> = {
  schema: paytableDocumentSchema,
  faultOf({ rows, holds = [] }) {
    const hold = holds.findIndex(({ probabilities }) => probabilities.length !== rows.length);
    return hold < 0 ? undefined : { path: ['holds', hold, 'probabilities'], message: 'there must be one for each row' };
  },
  outline: paytableOutline,
  warnings: ({ warnings }) => warnings,
  table: paytableTable,
  pictures: async (document) => (await import('./figures.ts')).paytableFigures(document),
  provenance: ({ params }) => ({ params: paramFacts(params) }),
};
