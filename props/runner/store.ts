// One file for each property, so that branches which add counterexamples to different properties merge cleanly.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../sim/core/input/errors.ts';
import { updateTextFile } from '../../sim/host/files/file-lock.ts';
import { checkWritable } from '../../sim/host/files/files.ts';
import { readDocument } from '../../sim/stored/read.ts';
import { MOST_TRIALS } from '../game/play/tracks.ts';
import { decodeInput } from './inputs.ts';
import { BATCH_RUNS } from './task.ts';

const MOST_SLUG_CHARACTERS = 60;

const exampleSchema = z.union([
  z.object({
    shown: z.array(z.string()).optional().describe('The same as lines of code, for people. Only the value is used'),
    value: z.string().describe("The property's arguments, as devalue writes them"),
  }),
  z
    .object({ seed: z.string(), trial: z.int().min(0).max(MOST_TRIALS), moves: z.array(z.unknown()) })
    .describe('A play of a game'),
  z.object({ seed: z.string(), runs: z.int().min(1).max(BATCH_RUNS) }).describe('Where no value could be written'),
]);
const counterexamples = z.object({ examples: z.array(exampleSchema) });

export type StoredExample = z.infer<typeof exampleSchema>;

export function storeFile(folder: string, name: string): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return join(folder, `${words.join('-').slice(0, MOST_SLUG_CHARACTERS) || 'property'}-${hash}.json`);
}

/** The folder of a store that one of several files has to itself. */
export function storeOf(store: string, file: string, root = '.'): string {
  const parts = relative(root, file).split(/[\\/]/);
  return join(store, ...parts.map((part) => (part === '..' ? '%2e%2e' : part)));
}

export interface Stores {
  store: string | undefined;
  /** Only read. A file alone stores at the top of a store, and one of several in its own folder; each tries both. */
  otherStore?: string | undefined;
}

export type FiledExample = StoredExample & { file: string };

export function storedFor({ store, otherStore }: Stores, name: string): FiledExample[] {
  return [store, otherStore].flatMap((folder) =>
    folder ? readExamples(folder, name).map((example) => ({ ...example, file: storeFile(folder, name) })) : [],
  );
}

/** The newest first. */
export function readExamples(folder: string, name: string): StoredExample[] {
  const path = storeFile(folder, name);
  if (!existsSync(path)) return [];
  checkWritable(path);
  const { examples } = readDocument(path, { counterexamples });
  examples.forEach((example, index) => {
    try {
      if ('value' in example) decodeInput(example.value);
    } catch {
      throw new InputError(`${path} is damaged at examples.${index}: its value cannot be read`);
    }
  });
  return examples;
}

export async function addExample(folder: string, name: string, example: StoredExample): Promise<void> {
  await updateTextFile(storeFile(folder, name), () => {
    const others = readExamples(folder, name).filter((other) => identityOf(other) !== identityOf(example));
    const document = { format: 1, kind: 'counterexamples', property: name, examples: [example, ...others] };
    return `${JSON.stringify(document, null, 2)}\n`;
  });
}

const identityOf = (example: StoredExample): string => ('value' in example ? example.value : JSON.stringify(example));
