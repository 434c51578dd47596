import { z } from 'zod';
import { documentSchema } from '../sim/core/documents/envelope.ts';
import { filmSchema } from '../sim/core/documents/film.ts';
import { storySchema } from '../sim/core/documents/story.ts';

const count = z.int().nonnegative();

const playFields = {
  moves: z.array(z.unknown()).optional().describe("A game's shrunk list of moves"),
  luck: z
    .object({ seed: z.string(), trial: count, matters: z.boolean().describe('False if the play drew nothing') })
    .optional()
    .describe('The moves do so with the chance of this trial of this seed'),
  shortest: z.literal(true).optional().describe('No fewer moves do so, with any random draws'),
  story: storySchema.optional(),
  values: z.array(z.string()).optional().describe('Those of the state that the invariant read when it broke'),
  film: filmSchema.optional(),
  filmFault: z.string().optional().describe('Why there is no film'),
  cameBack: z
    .object({ times: count, of: count })
    .optional()
    .describe('Present if the game does not replay: how often the same moves and seed did so again'),
};

const witnessSchema = z.object({ ...playFields, moves: z.array(z.unknown()), shrinks: count });

const rangeEnd = z.union([z.number(), z.boolean()]);
const coverageSchema = z.object({
  plays: count,
  steps: count.describe('With those that were played again to return to a place'),
  longestPlay: count,
  observations: count.describe('Distinct values of observe(), or of the state without it; counted up to 100,000'),
  movesOffered: count.describe('Distinct moves that were legal at some step; counted up to 10,000'),
  movesPlayed: count,
  neverPlayed: z.array(z.string()).describe('Up to 50 of the moves that were offered and never played'),
  leastPlayed: z.array(z.object({ move: z.string(), played: count })).describe('Up to 50, the rarest first'),
  ranges: z.array(z.object({ name: z.string(), least: rangeEnd, most: rangeEnd })),
});

const gameSchema = z.object({
  name: z.string(),
  params: z.record(z.string(), z.unknown()),
  changed: z.array(z.string()).describe('The parameters that were set'),
  ambiguous: z.array(z.string()).optional().describe('Those whose values `--set` can give only as JSON'),
  coverage: coverageSchema.optional().describe('How much the search saw; present when an invariant passed'),
  haltedBy: z.enum(['hung', 'crashed', 'interrupted']).optional().describe('Why the search ended early'),
  mostStates: count.optional().describe('What `--states` gave'),
  provedWithin: count.optional().describe("The game's `maxSteps`, where `states` leaves out some that lie beyond it"),
  provedByKey: z.literal(true).optional().describe("The proof takes the game's own key() at its word"),
  noProof: z.string().optional().describe('Why not every reachable state was visited'),
});

const failureSchema = z.object({
  reason: z
    .enum(['falsified', 'hung', 'crashed', 'skipped', 'flaky', 'notFound', 'unreachable'])
    .describe(
      'It returned false or threw; never answered; broke outside its check; fc.pre refused too many inputs; it passed on a second try; no play reached the goal; or no state does',
    ),
  message: z.string(),
  frames: z.array(z.string()).describe("Stack lines in the user's own code"),
  shrinks: count,
  arguments: z.array(z.string()).optional().describe('Each argument of the counterexample, as code'),
  repeat: z
    .object({ seed: z.string(), runs: count, states: count.optional() })
    .optional()
    .describe('The --seed and --runs that go straight to the failure; absent when a stored value failed'),
  storeFile: z.string().optional().describe('The file that keeps the counterexample'),
  fromStore: z.boolean().describe('Whether an earlier run found it'),
  fromExamples: z.literal(true).optional().describe("Present when one of fast-check's global examples failed"),
  ...playFields,
});

const propertySchema = z.object({
  name: z.string(),
  file: z.string().optional().describe('Present with `parts`. Then the name starts with this and ` > `'),
  status: z.enum(['passed', 'failed', 'inconclusive']),
  proved: z.literal(true).optional().describe('It passed, and every reachable state was visited'),
  witness: witnessSchema.optional().describe('Of a goal that passed: a play that reaches it'),
  doubt: z
    .string()
    .optional()
    .describe('Why it is inconclusive: an interruption, or the failure of another property, cut its search short'),
  runs: count.describe('New inputs checked, up to and with the failing one'),
  storedRuns: count.describe('Stored counterexamples checked first'),
  exampleRuns: count.optional().describe("fast-check's global examples, checked next; absent when there were none"),
  counterexample: z.string().nullable().describe('The smallest failing input as printed, one argument after another'),
  failure: failureSchema.optional(),
  stale: z
    .array(z.object({ storeFile: z.string(), problem: z.string() }))
    .optional()
    .describe('Stored plays with a move that is no longer legal'),
  timing: z.object({ seconds: z.number().nonnegative() }),
});

const statesSchema = count.optional().describe('How many a game has; present when every reachable state was visited');

export const propsDocumentSchema = documentSchema('props', {
  file: z.string().optional().describe("The property file; absent for shufflekit's own catalogue"),
  files: z.array(z.string()).optional().describe('All the files, folders and globs, when more than `file` was given'),
  parts: z
    .array(
      z.object({
        file: z.string(),
        store: z.string().optional(),
        game: gameSchema.optional(),
        states: statesSchema,
        runs: count.optional(),
        seconds: z.number().positive().optional(),
      }),
    )
    .optional()
    .describe('What held for each file, unless one was given alone'),
  game: gameSchema.optional().describe('Present when the file is a game. Then a run is one play'),
  states: statesSchema,
  headline: z.string().optional().describe('What a report says in place of the verdict'),
  filter: z.array(z.string()),
  seed: z.string(),
  runs: count.optional().describe('The runs asked of each property; absent when only time limits them'),
  seconds: z.number().positive().optional().describe('The time budget of all properties together'),
  timeoutSeconds: z.number().positive(),
  store: z.string().optional(),
  partial: z.literal(true).optional().describe('Present when the run was interrupted'),
  passed: count,
  failed: count,
  properties: z.array(propertySchema),
  timing: z.object({ wallSeconds: z.number().nonnegative(), workers: count }),
});

export type PropsDocument = z.infer<typeof propsDocumentSchema>;
export type PropertyResult = z.infer<typeof propertySchema>;
export type PropertyFailure = z.infer<typeof failureSchema>;
export type GoalWitness = z.infer<typeof witnessSchema>;
export type GameCoverage = z.infer<typeof coverageSchema>;

export function countVerdicts(properties: PropertyResult[]): Pick<PropsDocument, 'passed' | 'failed'> {
  const countOf = (status: PropertyResult['status']) => properties.filter((it) => it.status === status).length;
  return { passed: countOf('passed'), failed: countOf('failed') };
}
