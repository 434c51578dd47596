import { z } from 'zod';
import { InputError } from '../sim/core/input/errors.ts';
import { isRecord } from '../sim/core/parameters/list.ts';
import { migrateDocument } from '../sim/stored/migrate-document.ts';
import { readDocument } from '../sim/stored/read.ts';
import type { Fault } from './kind.ts';
import { danglingReference } from './kinds/run/kind.ts';
import { type Document, kindOf } from './kinds.ts';
import { SCHEMAS } from './schemas.ts';

// Checks without copying: zod's copy would lose the fields of later releases, and any name `__proto__`.
const storedDocument = z.custom<Document>().superRefine((document, context) => {
  const fault = faultOf(document);
  if (fault) context.addIssue({ code: 'custom', path: fault.path, message: fault.message });
});

/** Reads a document stored with `--out FILE.json`. Throws, naming the cause, if it is damaged or of a newer format. */
export function readResult(path: string): Document {
  if (typeof path !== 'string') throw new InputError('readResult takes the path of a file');
  const schemas = Object.fromEntries(Object.keys(SCHEMAS).map((kind) => [kind, storedDocument]));
  return migrateDocument(readDocument(path, schemas));
}

/** For documents that a caller hands in. `name` says which argument it was. */
export function checkDocument(value: unknown, name: string): Document {
  if (!isRecord(value) || !Object.hasOwn(SCHEMAS, String(value.kind))) {
    throw new InputError(`${name} is not a shufflekit document: its kind must be ${Object.keys(SCHEMAS).join(', ')}`);
  }
  const fault = faultOf(value);
  if (fault) throw new InputError(`${name} is damaged at ${fault.path.join('.')}: ${fault.message}`);
  return migrateDocument(value as Document);
}

function faultOf(value: Record<string, unknown>): Fault | undefined {
  const { error } = SCHEMAS[String(value.kind)]!.safeParse(value);
  if (error) return error.issues[0];
  const document = value as Document;
  if (document.kind !== 'demo') return kindOf(document).faultOf?.(document);
  return document.runs.map((run, index) => danglingReference(run, ['runs', index])).find(Boolean);
}
