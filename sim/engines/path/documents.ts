import { z } from 'zod';
import { documentSchema } from '../../core/documents/envelope.ts';
import { ROLES } from './maps/formats/format.ts';
import { ALGORITHMS, SEARCH_STATUSES } from './search.ts';

const count = z.int().nonnegative();
const cell = z.object({ x: count, y: count });

const names = z.array(z.string()).optional();
const end = z.enum(['from', 'to']);

const verdict = z.enum(['passed', 'failed', 'inconclusive']).optional().describe('With --check');

const levelSchema = z.object({
  editor: z.string(),
  name: z.string().optional(),
  levels: names.describe('Every level of an LDtk project'),
  tileSize: count,
  cellSize: count,
  origin: z.object({ x: z.number(), y: z.number() }).describe("The top left corner of the cell 0,0, in the level's px"),
  taken: z.array(
    z.object({
      role: z.enum([...ROLES, 'nothing']),
      by: z.string(),
      name: z.string(),
      layer: z.string(),
      count,
      noun: z.string(),
    }),
  ),
  doubtful: names.describe('Names that look like marks of collision, on things that were not taken for walls'),
  warnings: z.array(z.string()),
});

const querySchema = z.object({
  spawn: cell.extend({ name: z.string() }).optional().describe('The mark that the body covers at `from`'),
  from: cell,
  to: cell,
  status: z.enum(SEARCH_STATUSES),
  cost: z.number().nullable().describe('The length of the path; null when there is none'),
  iterations: count.describe('Nodes expanded'),
  sealed: z
    .object({ around: end, cells: count, left: count, top: count, right: count, bottom: count })
    .optional()
    .describe('Where walls part the two ends: the smaller of their regions'),
  stuck: z.object({ end, isInWall: z.boolean() }).optional().describe('The end at which the body does not fit'),
  doubt: z.string().optional().describe('With --check: why the route that was found may not be one'),
  path: z.array(cell).optional().describe('Every cell of the path; left out for a query file, and by --check'),
  line: count.optional().describe('Its line in the query file'),
  expected: z.number().optional().describe('The length that the query file records'),
  matches: z.boolean().optional(),
});

export const pathDocumentSchema = documentSchema('path', {
  map: z.object({
    file: z.string(),
    width: count,
    height: count,
    rows: z.array(z.string()).optional().describe('The map as # and ., when it is small enough to draw'),
    sketch: z
      .object({ step: z.int().min(1), rows: z.array(z.string()) })
      .optional()
      .describe('A level or a checked map, with x for sealed floor; a character is `step` cells wide'),
    player: cell.optional().describe('The mark that the body covers at `to`'),
    level: levelSchema.optional().describe('How a Tiled or LDtk level was read'),
  }),
  scenarioFile: z.string().optional(),
  params: z.object({
    algorithm: z.enum(ALGORITHMS),
    maxIterations: count.nullable(),
    bodySize: count,
    moves: z.literal([4, 8]).optional(),
    partial: z.boolean(),
    walls: names,
    notWalls: names,
    player: names,
    spawns: names,
    level: z.string().optional(),
    cellSize: count.optional(),
  }),
  queries: z.array(querySchema).min(1),
  mismatches: count.describe('How many answers differ from the query file'),
  verdict,
  failures: count.optional().describe('With --check: how many spawns have no route, or one in doubt'),
  widestBody: count.optional().describe('When the body is too wide: the widest that walls cut off nowhere'),
  timing: z.object({ searchSeconds: z.number().describe('All the searches, and the preprocessing of the map') }),
});

export const levelsDocumentSchema = documentSchema('levels', {
  levels: z.array(pathDocumentSchema).min(1),
  unchecked: z
    .array(z.object({ file: z.string(), level: z.string(), lacks: z.enum(['spawn', 'player']), spawns: count }))
    .optional()
    .describe('Levels of a project that have no route to look for'),
  verdict,
  failures: count.describe('With --check: how many spawns have no route, or one in doubt, in all the levels'),
});

export type LevelsDocument = z.infer<typeof levelsDocumentSchema>;
export type PathQuery = z.infer<typeof querySchema>;
export type PathDocument = z.infer<typeof pathDocumentSchema>;
