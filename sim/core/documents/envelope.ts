import { z } from 'zod';

export const environmentSchema = z.object({
  shufflekit: z.string(),
  node: z.string(),
  platform: z.string(),
  cpu: z.string(),
  cores: z.number(),
  date: z.string(),
});
export type Environment = z.infer<typeof environmentSchema>;

/** The fields that every document starts with. Import its type alone where start-up time matters: zod is slow to load. */
export function documentSchema<Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) {
  return z.object({
    format: z.literal(1),
    kind: z.literal(kind),
    title: z.string().optional().describe('Heads its reports, in place of the usual title'),
    ...shape,
    environment: environmentSchema,
  });
}
