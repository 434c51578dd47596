import { type LevelsDocument, levelsDocumentSchema } from '../../../sim/engines/path/documents.ts';
import type { Kind } from '../../kind.ts';
import { commandOfPath } from '../path/kind.ts';
import { mapName } from '../path/outline.ts';
import { pathTable } from '../path/table.ts';
import { levelsOutline, levelsWarnings } from './outline.ts';

const MOST_PICTURES = 50;

export const levels: Kind<LevelsDocument> = {
  schema: levelsDocumentSchema,
  outline: levelsOutline,
  warnings: levelsWarnings,
  table: ({ levels }) => pathTable(...levels),
  async pictures({ levels }) {
    const { mapFigure } = await import('../path/figures.ts');
    const failingFirst = levels.toSorted((a, b) => (b.failures ?? 0) - (a.failures ?? 0)).slice(0, MOST_PICTURES);
    const figures = failingFirst.flatMap((level) =>
      mapFigure(level).map((figure) => ({ ...figure, title: mapName(level) })),
    );
    return [{ figures, replacesDrawing: true }];
  },
  provenance: ({ levels }) => ({ commands: levels.slice(0, MOST_PICTURES).map(commandOfPath) }),
};
