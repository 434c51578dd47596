import { formatCount, formatFixed } from '../../../sim/core/text/numbers.ts';
import type { Block, Cell, Column } from '../outline.ts';
import { textColumns } from '../terminal.ts';
import { html, Markup } from './markup.ts';

const MOST_ROWS = 500;
const MOST_LINES = 300;
/** A longer table starts folded, so that what follows it can be found. */
const MOST_OPEN_ROWS = 40;
/** A cell with more is not squeezed down to its longest word. */
const MOST_SHORT_CHARACTERS = 32;
/** A column of prose wraps down to about this. */
const LEAST_PROSE_CHARACTERS = 18;
const LINE_BREAK = new Markup('\n');

export function blockHtml(block: Block): Markup {
  switch (block.type) {
    case 'heading':
      return html`<h3>${block.text}</h3>`;
    case 'text':
      return html`<p class="${block.tone}">${block.text}</p>`;
    case 'verbatim':
      return verbatimHtml(block.lines, block.copyable);
    case 'table':
      return tableHtml(block.columns, block.rows);
  }
}

export function verbatimHtml(lines: string[], copyable = areCommands(lines)): Markup {
  const shown = (copyable ? lines : lines.slice(0, MOST_LINES)).map(
    (line, index) => html`${index > 0 && LINE_BREAK}${areCommands([line]) ? commandHtml(line) : line}`,
  );
  const rest =
    lines.length > shown.length && html`${LINE_BREAK}… and ${formatCount(lines.length - shown.length, 'more line')}`;
  // A command or a test may wrap, where a map may not.
  const block = html`<pre class="${copyable && 'command'}" tabindex="0"><code>${shown}${rest}</code></pre>`;
  return copyable ? html`<div class="copyable">${block}</div>` : block;
}

export const areCommands = (lines: string[]): boolean => lines.every((line) => /^(\(cd .* && )?shufflekit /.test(line));

/** A line must not break after the dashes of a flag. */
function commandHtml(command: string): Markup[] {
  return command
    .split(/(?<= )(--[a-z-]+)/)
    .map((part, index) => (index % 2 ? html`<span>${part}</span>` : html`${part}`));
}

function tableHtml(columns: Column[], rows: Cell[][]): Markup {
  if (rows.length === 0) return html``;
  const shown = rows.slice(0, MOST_ROWS);
  const isBlank = (cell: Cell = '') => (typeof cell === 'string' ? !cell : 'text' in cell && !cell.text);
  const kept = [...columns.entries()].filter(([index]) => !shown.every((row) => isBlank(row[index])));
  const head = kept.map(([, column]) => html`<th scope="col" class="${classOf(column)}">${column.title}</th>`);
  const body = shown.map((row) => html`<tr>${kept.map(([index, column]) => cellHtml(row[index] ?? '', column))}</tr>`);
  const hasHead = kept.some(([, { title }]) => title);
  const characters = kept.reduce(
    (sum, [index, column]) =>
      sum +
      leastCharacters(
        column,
        shown.map((row) => row[index] ?? ''),
      ),
    0,
  );
  const table = html`<div class="table" style="--characters:${characters};--columns:${kept.length}" tabindex="0"><table>${hasHead && html`<thead><tr>${head}</tr></thead>`}<tbody>${body}</tbody></table></div>`;
  if (rows.length <= MOST_OPEN_ROWS) return table;
  const summary =
    rows.length > MOST_ROWS
      ? `The first ${MOST_ROWS} of ${formatFixed(rows.length)} rows; the CSV and JSON hold them all`
      : `Table of ${rows.length} rows`;
  return html`<details><summary>${summary}</summary>${table}</details>`;
}

/** How narrow a column can be. Where a table would not fit, the styles make each of its rows a card. */
function leastCharacters({ title, align, wrap }: Column, cells: Cell[]): number {
  const texts = cells.map((cell) => (typeof cell === 'string' ? cell : 'text' in cell ? cell.text : ''));
  const widths = texts.map((text) =>
    align !== 'right' && (wrap || text.length > MOST_SHORT_CHARACTERS) ? LEAST_PROSE_CHARACTERS : textColumns(text),
  );
  return Math.max(...widths, ...title.split(' ').map(textColumns));
}

function classOf({ align, wrap }: Column, ...extras: (string | false | undefined)[]): string {
  return [align, wrap && 'wrap', ...extras].filter(Boolean).join(' ');
}

function cellHtml(cell: Cell, column: Column): Markup {
  if (typeof cell !== 'string' && 'bar' in cell) {
    return html`<td class="${classOf(column, 'bar')}"><i style="width:${(100 * cell.bar).toFixed(1)}%"></i></td>`;
  }
  const { text, tone } = typeof cell === 'string' ? { text: cell, tone: undefined } : cell;
  const isLong = text.length > MOST_SHORT_CHARACTERS;
  return html`<td class="${classOf(column, tone, isLong && 'long')}" data-title="${column.title}">${text}</td>`;
}
