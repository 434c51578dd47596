import type { z } from '../sim/core/zod.ts';
import type { Provenance } from './provenance.ts';
import type { Picture } from './render/html/section.ts';
import type { Outline } from './render/outline.ts';
import type { Table } from './render/table.ts';

export interface Fault {
  path: PropertyKey[];
  message: string;
}

/** All that the reports need to know of one kind of document. */
export interface Kind<Document> {
  schema: z.ZodType<Document>;
  /** Damage that a schema cannot see. */
  faultOf?(document: Document): Fault | undefined;
  /** For the terminal, Markdown and the page. */
  outline(document: Document): Outline;
  /** What the command said on standard error, which the reader of a stored report did not see. */
  warnings?(document: Document): string[];
  /** For CSV. */
  table(document: Document): Table;
  /**
   * For the page. Import them on demand: the chart library is slow to load.
   * @internal Left out of the published types, because that library's own need @types/d3.
   */
  pictures?(document: Document): Promise<Picture[]>;
  /** Documents that the page shows after this one, by their titles. */
  parts?(document: Document): Record<string, object>;
  provenance?(document: Document): Partial<Provenance>;
}
