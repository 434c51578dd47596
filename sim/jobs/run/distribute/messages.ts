// All that travels through Redis. It is data only, and each side checks what it reads.

import { z } from 'zod';
import { replayDocumentSchema } from '../../../core/documents/run.ts';
import { summariesCodec } from '../../../core/stats/summary/codec.ts';
import { MOST_BOTS, MOST_SEATS } from '../../../game/layers.ts';
import type { Chunk } from '../execute/job.ts';
import { MOST_CHUNK_TRIALS } from '../execute/schedule.ts';
import { MOST_TRIALS } from '../plan/plan.ts';
import { MOST_POINTS } from '../plan/sweep.ts';

const trial = z.int().min(0).max(MOST_TRIALS);

export const announcementSchema = z.object({
  shufflekit: z.string(),
  model: z.string(),
  modelVersion: z.string(),
  job: z.object({
    seed: z.string(),
    version: z.string().optional(),
    points: z.array(z.record(z.string(), z.unknown())).min(1).max(MOST_POINTS),
    files: z.record(z.string(), z.string()),
    rows: z.boolean(),
    ratios: z.record(z.string(), z.tuple([z.string(), z.string()]).readonly()).optional(),
    layer: z
      .discriminatedUnion('name', [
        z.object({ name: z.literal('moves') }),
        z.object({
          name: z.literal('tournament'),
          bots: z.array(z.string()).min(2).max(MOST_BOTS),
          players: z.int().min(1).max(MOST_SEATS),
        }),
      ])
      .optional(),
    study: z.object({ settings: z.array(z.tuple([z.string(), z.unknown()])), varied: z.array(z.string()) }).optional(),
  }),
});
export type Announcement = z.infer<typeof announcementSchema>;

const rangeSchema = z
  .object({ start: trial, end: trial })
  .refine(({ start, end }) => start < end && end - start <= 2 * MOST_CHUNK_TRIALS.plain);

export const chunkSchema = rangeSchema.safeExtend({
  visits: z.array(rangeSchema.safeExtend({ values: z.array(z.unknown()), seed: z.string() })).optional(),
  sampled: z.string().optional(),
  again: z.int().positive().optional(),
});

const sampleSchema = z.object({
  values: z.array(z.number().nullable()),
  broken: z.object({ invariant: z.string(), message: z.string().optional(), trial }).optional(),
});

export const memberSchema = z.object({
  threads: z.int().min(0).max(1024),
  /** Counts up while the worker lives. Unlike a time, it needs no agreement between clocks. */
  beat: z.int(),
  refusal: z.string().optional(),
});
export type Member = z.infer<typeof memberSchema>;

export const replySchema = z.object({
  chunkId: z.string(),
  result: z.union([
    z.object({
      summaries: summariesCodec,
      rows: z.array(z.array(replayDocumentSchema.shape.outcome)),
      samples: z.array(sampleSchema).optional(),
      seconds: z.number(),
    }),
    z.object({
      fault: z.object({
        point: trial,
        trial,
        message: z.string(),
        frames: z.array(z.string()),
        isRefusal: z.boolean().optional(),
      }),
    }),
  ]),
});

/** BullMQ's job ids may be no integers and hold no colon. A study never uses a number of its work twice. */
export function chunkId({ start, end, visits, again }: Chunk): string {
  if (again) return `again-${again}`;
  return `${visits ? 'visits' : 'chunk'}-${start}-${end}`;
}

/** The checked message, or undefined for text that is none. */
export function readMessage<Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
