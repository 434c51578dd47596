import { type Comparison, compareDocumentSchema } from '../../../bench/gate/documents.ts';
import type { Kind } from '../../kind.ts';
import { compareOutline } from './outline.ts';
import { compareTable } from './table.ts';

export const compare: Kind<Comparison> = {
  schema: compareDocumentSchema,
  outline: compareOutline,
  table: compareTable,
  pictures: async (document) => (await import('./figures.ts')).compareFigures(document),
};
