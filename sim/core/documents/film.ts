import { z } from 'zod';

export const filmSchema = z.object({
  painter: z.string().optional(),
  stepSeconds: z.number().positive().optional(),
  frames: z.int().min(1),
  stride: z.int().min(1).describe('The steps from one frame to the next'),
  packed: z.string().describe('The set and each frame as a change to the one before: JSON, in gzip'),
});

export type Film = z.infer<typeof filmSchema>;
