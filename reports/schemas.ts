import { z } from 'zod';
import { benchDocumentSchema, compareDocumentSchema, historyDocumentSchema } from '../bench/gate/documents.ts';
import { propsDocumentSchema } from '../props/document.ts';
import { replayDocumentSchema, runDocumentSchema } from '../sim/core/documents/run.ts';
import { levelsDocumentSchema, pathDocumentSchema } from '../sim/engines/path/documents.ts';
import {
  auditDocumentSchema,
  countDocumentSchema,
  equityDocumentSchema,
  handDocumentSchema,
  paytableDocumentSchema,
} from '../sim/engines/poker/documents.ts';
import { differenceDocumentSchema } from '../sim/jobs/compare/document.ts';
import { sensitivityDocumentSchema } from '../sim/jobs/sensitivity/document.ts';
import { tournamentDocumentSchema } from '../sim/jobs/tournament/document.ts';
import { tuneDocumentSchema } from '../sim/jobs/tune/document.ts';
import { demoDocumentSchema } from './kinds/demo.ts';
import type { Document } from './kinds.ts';

/** Apart from the kinds, so that a command can print its result without loading zod. */
export const SCHEMAS: Record<string, z.ZodType<Document>> = {
  audit: auditDocumentSchema,
  bench: benchDocumentSchema,
  compare: compareDocumentSchema,
  count: countDocumentSchema,
  difference: differenceDocumentSchema,
  equity: equityDocumentSchema,
  hand: handDocumentSchema,
  history: historyDocumentSchema,
  levels: levelsDocumentSchema,
  path: pathDocumentSchema,
  paytable: paytableDocumentSchema,
  props: propsDocumentSchema,
  replay: replayDocumentSchema,
  run: runDocumentSchema,
  sensitivity: sensitivityDocumentSchema,
  tournament: tournamentDocumentSchema,
  tune: tuneDocumentSchema,
  demo: demoDocumentSchema,
} satisfies Record<Document['kind'], unknown>;

/** One JSON Schema for every kind. The build writes it into the package. */
export function documentJsonSchema(): object {
  // Described as inputs, objects may hold more than is listed, so a later release can add fields.
  const describe = (schema: z.ZodType) => {
    const { $schema: _, ...described } = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
    return described;
  };
  const kinds = Object.keys(SCHEMAS);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A shufflekit document, format 1',
    type: 'object',
    required: ['format', 'kind'],
    properties: { format: { const: 1 }, kind: { enum: kinds } },
    oneOf: kinds.map((kind) => ({ $ref: `#/definitions/${kind}` })),
    definitions: Object.fromEntries(Object.entries(SCHEMAS).map(([kind, schema]) => [kind, describe(schema)])),
  };
}
