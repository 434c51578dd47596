// What a document keeps of its model's declarations, so that a report needs the document alone.
import { z } from 'zod';
import { filmSchema } from './film.ts';

const count = z.number().nonnegative();
const byName = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value);

const outcomeInfoSchema = z.object({
  label: z.string().optional(),
  unit: z.string().optional(),
  description: z.string().optional(),
  share: z.boolean().optional(),
  featured: z.boolean().optional(),
  values: byName(z.string()).optional(),
  places: z.boolean().optional(),
});

const mapSketchSchema = z.object({
  width: count,
  height: count,
  rows: z.array(z.string()).min(1).describe('# for a wall; a large map is shrunk to 128 a side'),
  patchCells: count,
  marks: z.array(z.object({ label: z.string(), letter: z.string(), cells: z.array(z.object({ x: count, y: count })) })),
});

const notableTrialSchema = z.object({
  point: count,
  trial: count,
  reason: z.string(),
  recorded: byName(z.number()).describe('The outcomes that the trial must give again'),
});

const footageSchema = z.object({
  takes: z.array(
    z.object({
      point: count,
      trial: count,
      reason: z.string().optional(),
      film: filmSchema.optional().describe('Absent if it would make the page too large'),
      departures: z.array(z.string()).describe('The outcomes that are not as the result has them'),
    }),
  ),
  obstacle: z.string().optional().describe('Why there are no takes'),
});

export const presentationSchema = z.object({
  outcomes: byName(outcomeInfoSchema).optional(),
  curves: z.object({ step: z.string().optional(), words: byName(outcomeInfoSchema).optional() }).optional(),
  headline: z.string().optional(),
  notes: z.array(z.string()).optional().describe('Of the first few points, each once'),
  details: z
    .array(z.object({ point: count, advice: byName(byName(z.string())), map: mapSketchSchema.optional() }))
    .optional()
    .describe('For the points whose tallies are shown one by one'),
  notable: z.array(notableTrialSchema).optional().describe('The trials worth watching, the most telling first'),
  footage: footageSchema.optional().describe('Left out for a built-in model, which a report can film itself'),
  fault: z.string().optional().describe('Why the rest is missing'),
});

export type Footage = z.infer<typeof footageSchema>;
export type MapSketch = z.infer<typeof mapSketchSchema>;
export type NotableTrial = z.infer<typeof notableTrialSchema>;
export type Presentation = z.infer<typeof presentationSchema>;
