import { InputError, quote } from '../../core/input/errors.ts';
import { isRecord } from '../../core/parameters/list.ts';
import type { z } from '../../core/zod.ts';
import { readJsonFile } from './read-json.ts';

const MOST_MEGABYTES = 500;
const NEWEST_FORMAT = 1;

/** Reads a stored document of one of these kinds, and says plainly what is wrong with any other file. */
export function readDocument<Schemas extends Record<string, z.ZodType>>(
  path: string,
  schemas: Schemas,
): z.output<Schemas[keyof Schemas]> {
  const json = readJsonFile(path, MOST_MEGABYTES);
  if (json === undefined) throw new InputError(`${path} is damaged or is not JSON: it is empty`);
  if (!isRecord(json) || typeof json.format !== 'number' || typeof json.kind !== 'string') {
    throw new InputError(`${path} is not a shufflekit document: it lacks "format" or "kind"`);
  }
  if (json.format > NEWEST_FORMAT) {
    throw new InputError(
      `${path} has format ${json.format}, and this shufflekit reads up to ${NEWEST_FORMAT}; open it with a newer one`,
    );
  }
  if (!Object.hasOwn(schemas, json.kind)) {
    throw new InputError(`${path} is of the kind ${quote(json.kind)}, not ${Object.keys(schemas).join(', ')}`);
  }
  const parsed = schemas[json.kind]!.safeParse(json);
  if (parsed.success) return parsed.data as z.output<Schemas[keyof Schemas]>;
  const { path: where, message } = parsed.error.issues[0]!;
  throw new InputError(`${path} is damaged at ${where.join('.') || 'its top level'}: ${message}`);
}
