import { type AuditDocument, auditDocumentSchema } from '../../../sim/engines/poker/documents.ts';
import type { Kind } from '../../kind.ts';
import { paramFacts } from '../../provenance.ts';
import { auditOutline } from './outline.ts';
import { auditTable } from './table.ts';

export const audit: Kind<AuditDocument> = {
  schema: auditDocumentSchema,
  faultOf({ tests, names }) {
    const test = tests.findIndex(({ grid }) => grid?.some((row) => row.length !== names.length));
    return test < 0
      ? undefined
      : { path: ['tests', test, 'grid'], message: 'each row must have a count for each card' };
  },
  outline: auditOutline,
  warnings: ({ warnings }) => warnings,
  table: auditTable,
  pictures: async (document) => (await import('./figures.ts')).auditFigures(document),
  provenance: ({ params }) => ({ params: paramFacts(params) }),
};
