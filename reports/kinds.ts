// The kinds of document. Each medium keeps a table by kind, so the compiler finds any medium that a new kind lacks.
import type { BenchDocument, CompareDocument, HistoryDocument } from '../bench/documents.ts';
import type { PropsDocument } from '../props/document.ts';
import type { CountDocument } from '../sim/documents/count.ts';
import type { EquityDocument } from '../sim/documents/equity.ts';
import type { HandDocument } from '../sim/documents/hand.ts';
import type { PathDocument } from '../sim/documents/path.ts';
import type { ReplayDocument, RunDocument } from '../sim/documents/run.ts';
import type { DifferenceDocument } from './difference/document.ts';

/** What any command prints with `--json`. Its `kind` tells which. */
export type Document =
  | RunDocument
  | ReplayDocument
  | DifferenceDocument
  | HandDocument
  | CountDocument
  | EquityDocument
  | PathDocument
  | PropsDocument
  | BenchDocument
  | CompareDocument
  | HistoryDocument;

export type Kind = Document['kind'];

export type ByKind<Result> = { [K in Kind]: (document: Extract<Document, { kind: K }>) => Result };

export function forKind<Result>(table: ByKind<Result>, document: Document): Result {
  return (table[document.kind] as (document: Document) => Result)(document);
}
