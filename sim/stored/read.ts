// The one entrance for what users store: results, checkpoints, histories, baselines and counterexamples.
import type { z } from 'zod';
import type { RunDocument } from '../core/documents/run.ts';
import { InputError, quote } from '../core/input/errors.ts';
import { isRecord } from '../core/parameters/list.ts';
import { readJsonFile } from '../host/files/read-json.ts';
import { runWithAddedDefaults } from './added-defaults.ts';

export const MOST_STORED_MEGABYTES = 500;
const NEWEST_FORMAT = 1;

/** The JSON in a stored file, or undefined if it is blank. `refuse` words an error from a reason that follows the path. */
export function readStored(path: string, refuse = (reason: string) => new InputError(`${path} ${reason}`)): unknown {
  const json = readJsonFile(path, MOST_STORED_MEGABYTES, refuse);
  if (isRecord(json) && typeof json.format === 'number' && json.format > NEWEST_FORMAT) {
    throw refuse(
      `has format ${json.format}, and this shufflekit reads up to ${NEWEST_FORMAT}; open it with a newer one`,
    );
  }
  return json;
}

/** Reads a stored document of one of these kinds, and says plainly what is wrong with any other file. */
export function readDocument<Schemas extends Record<string, z.ZodType>>(
  path: string,
  schemas: Schemas,
): z.output<Schemas[keyof Schemas]> {
  const json = readStored(path);
  if (json === undefined) throw new InputError(`${path} is damaged or is not JSON: it is empty`);
  if (!isRecord(json) || typeof json.format !== 'number' || typeof json.kind !== 'string') {
    throw new InputError(`${path} is not a shufflekit document: it lacks "format" or "kind"`);
  }
  if (!Object.hasOwn(schemas, json.kind)) {
    throw new InputError(`${path} is of the kind ${quote(json.kind)}, not ${Object.keys(schemas).join(', ')}`);
  }
  const parsed = schemas[json.kind]!.safeParse(json);
  if (parsed.success) return parsed.data as z.output<Schemas[keyof Schemas]>;
  const { path: where, message } = parsed.error.issues[0]!;
  throw new InputError(`${path} is damaged at ${where.join('.') || 'its top level'}: ${message}`);
}

/** As `migrateDocument`, but loads our engines only for a result that needs them. */
export async function migrateResult(run: RunDocument): Promise<RunDocument> {
  if (run.builtIn !== undefined) return runWithAddedDefaults(run);
  return (await import('./migrate-document.ts')).migrateDocument(run);
}
