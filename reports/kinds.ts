// Looks a document up in the registry of kinds.
import type { Kind } from './kind.ts';
import type { DemoDocument } from './kinds/demo/document.ts';
import * as KINDS from './kinds/registry.ts';
import { environmentFacts, type Provenance } from './provenance.ts';
import type { Outline } from './render/outline.ts';

/** A document about one thing, which is what the renderers know. */
export type Result = Parameters<(typeof KINDS)[keyof typeof KINDS]['outline']>[0];

/** What any command prints with `--json`. Its `kind` tells which. */
export type Document = Result | DemoDocument;

export function kindOf({ kind }: Result): Kind<Result> {
  return (KINDS as Record<string, Kind<Result>>)[kind]!;
}

/** The results to show. The tour is reported as the results that it holds. */
export function resultsIn(documents: Document[]): Result[] {
  return documents.flatMap<Result>((document) =>
    document.kind === 'demo' ? [document.runs, document.search ?? []].flat() : document,
  );
}

export function outlineOf(result: Result): Outline {
  const outline = kindOf(result).outline(result);
  return { ...outline, title: result.title ?? outline.title };
}

export function warningsOf(result: Result): string[] {
  return kindOf(result).warnings?.(result) ?? [];
}

export function provenanceOf(result: Result): Provenance {
  const { facts = [], params = [], commands = [] } = kindOf(result).provenance?.(result) ?? {};
  return { facts: [...facts, ...environmentFacts(result.environment)], params, commands };
}
