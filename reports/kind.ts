import type { FigureGroup } from './charts/figure.ts';
import type { Markup } from './render/html/markup.ts';
import type { Outline } from './render/outline.ts';

/** Charts, or a ready-made part of the page such as a replay. */
export type Picture = FigureGroup | Markup;

export type Fact = [name: string, value: string];

/** Where a result came from, and how to get it again. Stored reports end with this. */
export interface Provenance {
  facts?: Fact[];
  params?: Record<string, unknown>;
  /** The parameters that had no one value, and what to say in its place. */
  varied?: { names: string[]; text: string };
  /** None where there is nothing to repeat, or the outline ends with the command already. */
  commands?: string[];
}

export interface Fault {
  path: PropertyKey[];
  message: string;
}

/** All that the reports need to know of one kind of document. */
export interface Kind<Document> {
  /** Damage that a schema cannot see. */
  faultOf?(document: Document): Fault | undefined;
  /** For the terminal, Markdown and the page. */
  outline(document: Document): Outline;
  /** What the command said on standard error, which the reader of a stored report did not see. */
  warnings?(document: Document): string[];
  /** For CSV. */
  table(document: Document): Table;
  /**
   * For the page.
   * @internal Left out of the published types, which need no charts.
   */
  pictures?(document: Document): Picture[];
  /** Documents that the page shows after this one, by their titles. */
  parts?(document: Document): Record<string, object>;
  provenance?(document: Document): Provenance;
}

/** `columns` are the header, even where there are no rows. Each row holds its values in the same order. */
export interface Table {
  columns: string[];
  rows: unknown[][];
}

/** A table of the named fields of each record. */
export function tableOf<Item>(items: readonly Item[], columns: (keyof Item & string)[]): Table {
  return { columns, rows: items.map((item) => columns.map((column) => item[column])) };
}

export function modelFacts({ seed, model, modelVersion }: Record<'seed' | 'model' | 'modelVersion', string>): Fact[] {
  return [
    ['Seed', seed],
    ['Model', `${model}, version ${modelVersion}`],
  ];
}

/** Those of the columns for which some record has a value. */
export function usedColumns<Item, Name extends keyof Item>(items: readonly Item[], columns: Name[]): Name[] {
  return columns.filter((column) => items.some((item) => item[column] !== undefined));
}
