import { z } from '../sim/core/zod.ts';
import { demoDocumentSchema } from './kinds/demo/document.ts';
import * as KINDS from './kinds/registry.ts';
import type { Document } from './kinds.ts';

export const SCHEMAS: Record<string, z.ZodType<Document>> = {
  ...Object.fromEntries(Object.entries(KINDS).map(([name, { schema }]) => [name, schema])),
  demo: demoDocumentSchema,
};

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
