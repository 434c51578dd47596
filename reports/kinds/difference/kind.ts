import { type DifferenceDocument, differenceDocumentSchema } from '../../../sim/jobs/compare/document.ts';
import { runCommand } from '../../commands/run-commands.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import type { Kind } from '../../kind.ts';
import { danglingReference } from '../run/fault.ts';
import { hasCommand } from '../run/provenance.ts';
import { runWarnings } from '../run/warnings.ts';
import { differenceOutline } from './outline.ts';
import { differenceTable } from './table.ts';

export const difference: Kind<DifferenceDocument> = {
  schema: differenceDocumentSchema,
  outline: differenceOutline,
  table: differenceTable,
  pictures: async (document) => (await import('./figures.ts')).differenceFigures(document),
  faultOf: ({ first, second }) => danglingReference(first, ['first']) ?? danglingReference(second, ['second']),
  warnings: (document) =>
    (['first', 'second'] as const).flatMap((side) =>
      runWarnings(document[side]).map((warning) => `in the ${side} run, ${warning}`),
    ),
  parts: ({ first, second }) => ({ First: first, Second: second }),
  provenance({ first, second }) {
    if (!hasCommand(first) || !hasCommand(second)) return {};
    const runs = [`${runCommand(first)} --out first.json`, `${runCommand(second)} --out second.json`];
    return { commands: [...runs, shellCommand(['report', 'first.json', 'second.json'])] };
  },
};
