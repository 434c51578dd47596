// The keys of an experiment file, and the shape of each. Their ranges are checked with the flags', when the run is planned.
import { OptionError } from '../../../core/input/option-error.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import { isRecord } from '../../../core/parameters/list.ts';
import { z } from '../../../core/zod.ts';
import type { OPTION_NAMES } from '../options.ts';

const MOST_SHOWN_CHARACTERS = 60;

// Each message ends the sentence "KEY must be …".
const text = z.string('text');
const path = z.string('a path');
const amount = z.union([z.number(), z.nan(), z.literal([Infinity, -Infinity]), z.string()], 'a number');
const texts = z.preprocess((given) => [given].flat(), z.array(z.string('text or a list of texts')));
const map = z.custom<Record<string, unknown>>(isRecord, 'a map of names to values');
const yesOrNo = z.preprocess(
  String,
  z.stringbool({ truthy: ['true', 'yes'], falsy: ['false', 'no'], error: 'true or false' }),
);

const optionShapes = {
  model: text,
  params: map,
  sweep: map,
  trials: amount,
  seed: text,
  workers: amount,
  confidence: amount,
  targetError: map,
  targetRelativeError: map,
  ratios: map,
  metrics: texts,
  exact: yesOrNo,
  best: text,
  expect: texts,
  checkpoint: path,
  rows: path,
  timeout: amount,
  redis: text,
} satisfies Record<(typeof OPTION_NAMES)[number], z.ZodType>;
const keysSchema = z
  .strictObject({ ...optionShapes, vary: map, goal: text, out: texts, json: yesOrNo, description: z.unknown() })
  .partial();

const SHARED_KEYS = 'model params trials seed workers confidence checkpoint timeout redis out json description';
/** What each command reads. */
const COMMAND_KEYS = {
  run: `${SHARED_KEYS} ${Object.keys(optionShapes).join(' ')}`.split(' '),
  tune: `${SHARED_KEYS} vary goal targetError expect ratios`.split(' '),
  sensitivity: `${SHARED_KEYS} vary metrics`.split(' '),
};
export type ExperimentCommand = keyof typeof COMMAND_KEYS;

const KEYS = Object.keys(keysSchema.shape);
/** Keys may also be spelt as the flags are. */
const FLAG_SPELLINGS: Record<string, string> = { set: 'params', ratio: 'ratios', metric: 'metrics' };

export function canonicalKey(key: string): string {
  const bare = key.toLowerCase().replace(/[-_ ]/g, '');
  return (
    KEYS.find((known) => known.toLowerCase() === bare) ??
    (Object.hasOwn(FLAG_SPELLINGS, bare) ? FLAG_SPELLINGS[bare]! : key)
  );
}

/** Takes values under their canonical keys. An unknown key is blamed first, as it may explain another fault. */
export function checkKeys(values: Record<string, unknown>, command: ExperimentCommand): z.output<typeof keysSchema> {
  const keys = Object.keys(values);
  const stray = keys.find((key) => !COMMAND_KEYS[command].includes(key));
  if (stray !== undefined) {
    const intended = Object.entries(COMMAND_KEYS).find(([, known]) => keys.every((key) => known.includes(key)))?.[0];
    const advice = intended ? `; give this file to \`shufflekit ${intended}\`` : '';
    const { message } = unknownName('key', stray, [...new Set(COMMAND_KEYS[command])]);
    throw new OptionError(stray, KEYS.includes(stray) ? `${command} does not take the key ${stray}${advice}` : message);
  }
  const { data, error } = keysSchema.safeParse(values);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  const key = String(path[0]);
  throw new OptionError(
    key,
    `${key} must be ${message}, not ${JSON.stringify(values[key]).slice(0, MOST_SHOWN_CHARACTERS)}`,
  );
}
