// What a report says, apart from how it looks. Each kind of document has one outline, and the terminal, Markdown and
// HTML renderers each know how to keep its text harmless in their own medium.

export type Tone = 'good' | 'bad' | 'warning' | 'quiet' | 'strong';

/** `bar` is a length from 0 to 1. */
export type Cell = string | { text: string; tone?: Tone | undefined } | { bar: number };

export interface Column {
  title: string;
  align?: 'right';
  /** Dropped first when the terminal is too narrow for the table. */
  optional?: true;
  /** For a last column of prose, which then wraps in a narrow terminal. */
  wrap?: true;
}

export type Block =
  | { type: 'heading'; text: string }
  | { type: 'text'; text: string; tone?: Tone | undefined }
  | { type: 'table'; columns: Column[]; rows: Cell[][] }
  /** Lines to show as they are, in a fixed-width font: a map, a command, a counterexample. A page offers to copy any command. */
  | { type: 'verbatim'; lines: string[]; copyable?: true };

export interface Outline {
  title: string;
  /** The result in a sentence, for a reader who stops there. */
  answer: string;
  blocks: Block[];
}

const SPARKS = '▁▂▃▄▅▆▇█';
export const BAR_COLUMN: Column = { title: '', optional: true };

export const right = (title: string): Column => ({ title, align: 'right' });
export const optional = (column: Column | string): Column => ({
  ...(typeof column === 'string' ? { title: column } : column),
  optional: true,
});

export const strong = (text: string): Cell => ({ text, tone: 'strong' });
export const quiet = (text: string): Cell => ({ text, tone: 'quiet' });

/** A character for each value, as high as it lies between `floor` and the greatest. */
export function sparkline(values: number[], floor = Math.min(...values)): string {
  const span = Math.max(...values) - floor || 1;
  return values.map((value) => SPARKS[Math.round(((SPARKS.length - 1) * (value - floor)) / span)]).join('');
}
