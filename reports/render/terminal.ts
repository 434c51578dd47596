import { createRequire } from 'node:module';
import stringWidth from 'fast-string-width';
import picocolors from 'picocolors';
import type { Block, Cell, Column, Outline, Tone } from './outline.ts';
import { visibleText } from './visible-text.ts';

export interface TerminalOptions {
  /** Default: false. */
  color?: boolean;
  /** The terminal's width. Default: no limit. */
  columns?: number;
}

type Paint = (text: string, tone: Tone | 'bar' | undefined) => string;

const INDENT = '  ';
const GAP = '  ';
const LEAST_WRAP_COLUMNS = 24;
const BAR_COLUMNS = 16;
const BAR_EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
const COLORS = { good: 'green', bad: 'red', warning: 'yellow', quiet: 'dim', strong: 'bold', bar: 'cyan' } as const;

export function outlineToTerminal(
  outline: Outline,
  { color = false, columns = Infinity }: TerminalOptions = {},
): string {
  const colors = picocolors.createColors(color);
  const paint: Paint = (text, tone) => (tone && text ? colors[COLORS[tone]](text) : text);
  const paragraphs = [[paint(visibleText(outline.title), 'strong'), ...wrap(outline.answer, columns)].join('\n')];
  outline.blocks.forEach((block, index) => {
    const text = blockLines(block, paint, columns).join('\n');
    const previous = outline.blocks[index - 1]?.type;
    const joinsPrevious =
      previous === 'heading' || (previous === 'text' && block.type !== 'heading' && block.type !== 'table');
    paragraphs.push(joinsPrevious ? `${paragraphs.pop()}\n${text}` : text);
  });
  return `${paragraphs.join('\n\n')}\n`;
}

function blockLines(block: Block, paint: Paint, columns: number): string[] {
  switch (block.type) {
    case 'heading':
      return [paint(visibleText(block.text), 'strong')];
    case 'text':
      return wrap(block.text, columns).map((line) => paint(line, block.tone));
    case 'verbatim':
      return block.lines.map((line) => INDENT + visibleText(line));
    case 'table':
      return tableLines(block.columns, block.rows, paint, columns);
  }
}

function wrap(text: string, columns: number): string[] {
  const visible = visibleText(text);
  if (stringWidth(visible) <= columns) return [visible.trim()];
  // Loaded only now, since it starts Intl, which takes as long as a whole `shufflekit hand`.
  const { wrapAnsi }: typeof import('fast-wrap-ansi') = createRequire(import.meta.url)('fast-wrap-ansi');
  return wrapAnsi(visible, columns).split('\n');
}

function tableLines(columns: Column[], rows: Cell[][], paint: Paint, mostWidth: number): string[] {
  const header = columns.map(({ title }): Cell => ({ text: title, tone: 'quiet' }));
  const cells = (columns.some(({ title }) => title) ? [header, ...rows] : rows).map((row) => row.map(measure));
  const widths = columns.map((_, index) => cells.reduce((most, row) => Math.max(most, row[index]?.width ?? 0), 0));
  const shown = columns.map((_, index) => index).filter((index) => widths[index]! > 0);
  while (shown.reduce((sum, index) => sum + widths[index]! + GAP.length, 0) > mostWidth) {
    const dropped = shown.findLastIndex((index) => columns[index]!.optional);
    if (dropped < 0) break;
    shown.splice(dropped, 1);
  }
  const lastStart = shown.slice(0, -1).reduce((sum, index) => sum + widths[index]! + GAP.length, INDENT.length);
  return cells.map((row) => {
    const padded = shown.map((index) => {
      const { text, tone, width } = row[index] ?? measure('');
      if (columns[index]!.wrap) {
        const lines = wrap(text, Math.max(mostWidth - lastStart, LEAST_WRAP_COLUMNS));
        return lines.map((line) => paint(line, tone)).join(`\n${' '.repeat(lastStart)}`);
      }
      const padding = ' '.repeat(widths[index]! - width);
      return columns[index]!.align === 'right' ? padding + paint(text, tone) : paint(text, tone) + padding;
    });
    return (INDENT + padded.join(GAP)).trimEnd();
  });
}

export const textColumns = (text: string): number => stringWidth(visibleText(text));

function measure(cell: Cell): { text: string; tone: Tone | 'bar' | undefined; width: number } {
  if (typeof cell === 'object' && 'bar' in cell) {
    const eighths = Math.round(Math.min(Math.max(cell.bar, 0), 1) * BAR_COLUMNS * 8);
    const text = '█'.repeat(eighths >> 3) + BAR_EIGHTHS[eighths & 7];
    return { text, tone: 'bar', width: text.length };
  }
  const text = visibleText(typeof cell === 'string' ? cell : cell.text);
  return { text, tone: typeof cell === 'string' ? undefined : cell.tone, width: stringWidth(text) };
}
