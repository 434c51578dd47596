import { type HandDocument, handDocumentSchema } from '../../../sim/engines/poker/documents.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import type { Kind } from '../../kind.ts';
import { paramFacts } from '../../provenance.ts';
import { handOutline } from './outline.ts';
import { ruleFlags } from './poker-rules.ts';
import { handTable } from './table.ts';

export const hand: Kind<HandDocument> = {
  schema: handDocumentSchema,
  outline: handOutline,
  table: handTable,
  provenance: (document) => ({ params: paramFacts(document.params), commands: [commandOfHand(document)] }),
};

function commandOfHand({ file, rows, params }: HandDocument): string {
  const { hands, board } = rows[0]!;
  const line =
    hands.map(({ cards }) => cards.join(' ')).join(' vs ') + (board.length > 0 ? ` on ${board.join(' ')}` : '');
  return shellCommand(['hand', ...(file === undefined ? line.split(' ') : ['--file', file]), ...ruleFlags(params)]);
}
