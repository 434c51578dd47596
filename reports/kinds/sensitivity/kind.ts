import { type SensitivityDocument, sensitivityDocumentSchema } from '../../../sim/jobs/sensitivity/document.ts';
import type { Kind } from '../../kind.ts';
import { tableOf } from '../../render/table.ts';
import { studyProvenance } from '../study/blocks.ts';
import { commandsAt, varyWords } from '../study/commands.ts';
import { sensitivityOutline } from './outline.ts';

export const sensitivity: Kind<SensitivityDocument> = {
  schema: sensitivityDocumentSchema,
  outline: sensitivityOutline,
  table({ effects, chance }) {
    const rest = chance ? [{ ...chance, parameter: '(chance)', total: chance.mean }] : [];
    const columns = ['parameter', 'alone', 'aloneLow', 'aloneHigh', 'total', 'low', 'high'] as const;
    return tableOf<Partial<(typeof effects)[number]>>([...effects, ...rest], [...columns]);
  },
  pictures: async (document) => (await import('./figures.ts')).sensitivityFigures(document),
  warnings: ({ doubt }) => (doubt ? [doubt] : []),
  provenance(document) {
    const { metric, trials, seed } = document;
    const words = [...varyWords(document), '--metric', metric, '--trials', trials, '--seed', seed];
    return studyProvenance(document, commandsAt(document, 'sensitivity', {}, words));
  },
};
