import { z } from 'zod';

const storyStepSchema = z.object({
  step: z.int().nonnegative(),
  move: z.string().optional().describe('In words; absent at the start'),
  changes: z.array(z.string()).optional().describe('Absent when the step did not come to its end'),
  broke: z.array(z.string()).describe('The invariants that it was the first to break'),
});

export const storySchema = z.array(storyStepSchema).describe('Of a long play, only the first and the last steps');

export type StoryStep = z.infer<typeof storyStepSchema>;
