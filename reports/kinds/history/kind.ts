import { type HistoryDocument, historyDocumentSchema } from '../../../bench/gate/documents.ts';
import type { Kind } from '../../kind.ts';
import { historyOutline } from './outline.ts';
import { historyTable } from './table.ts';

export const history: Kind<HistoryDocument> = {
  schema: historyDocumentSchema,
  outline: historyOutline,
  table: historyTable,
  pictures: async (document) => (await import('./figures.ts')).historyFigures(document),
};
