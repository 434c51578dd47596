// Makes the blocks of an outline. Import it whole, as `block`.
import type { Block, Cell, Column, Tone } from './outline.ts';

/** What `condition && value` leaves when the condition fails. */
type Absent = false | undefined | '' | 0;
type Part = Block | Absent | readonly Part[];

/** The parts in one list, less those that are absent. */
export function all(...parts: Part[]): Block[] {
  return parts.flatMap((part) => (!part ? [] : 'type' in part ? part : part.flatMap((it) => all(it))));
}

export const heading = (text: string): Block => ({ type: 'heading', text });
export const text = (text: string, tone?: Tone): Block => ({ type: 'text', text, tone });
export const verbatim = (lines: string[]): Block => ({ type: 'verbatim', lines });
/** Code for the reader to paste. */
export const copyable = (lines: string[]): Block => ({ type: 'verbatim', lines, copyable: true });

/** A block for each text that is not absent. */
export function texts(given: readonly (string | Absent)[], tone?: Tone): Block[] {
  return given.flatMap((it) => (it ? text(it, tone) : []));
}

/** How an outline ends: the work that it took, and the command that repeats it, if there is one. */
export function repeat(work: string, command: string | undefined): Block[] {
  return command ? [text(`${work} To repeat:`, 'quiet'), verbatim([command])] : [text(work, 'quiet')];
}

/** A plain column is given as its title. One given as `false` is left out, with its cell in each row. */
export function table(columns: readonly (Column | string | false)[], rows: Cell[][]): Block {
  return {
    type: 'table',
    columns: columns.filter((it) => it !== false).map((it) => (typeof it === 'string' ? { title: it } : it)),
    rows: rows.map((row) => row.filter((_, index) => columns[index] !== false)),
  };
}
