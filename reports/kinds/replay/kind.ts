import { type ReplayDocument, replayDocumentSchema } from '../../../sim/core/documents/run.ts';
import { replayCommand, settingsOf } from '../../commands/run-commands.ts';
import type { Kind } from '../../kind.ts';
import { paramFacts } from '../../provenance.ts';
import { hasCommand, modelFacts } from '../run/provenance.ts';
import { replayOutline } from './outline.ts';
import { replayTable } from './table.ts';

export const replay: Kind<ReplayDocument> = {
  schema: replayDocumentSchema,
  outline: replayOutline,
  table: replayTable,
  pictures: async (document) => (await import('../run/figures/replays.ts')).replayPictures(document),
  provenance(document) {
    const { params, changed, model, modelFile } = document;
    const command = replayCommand({ ...document, model: modelFile ?? model, settings: settingsOf(params, changed) });
    return { facts: modelFacts(document), params: paramFacts(params), commands: hasCommand(document) ? [command] : [] };
  },
};
