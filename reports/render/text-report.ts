// Stored documents as text: the outline, with the warnings before it and the provenance after it.
import { type Document, outlineOf, provenanceOf, type Result, resultsIn, warningsOf } from '../kinds.ts';
import * as block from './block.ts';
import { outlineToMarkdown } from './markdown.ts';
import type { Block, Outline } from './outline.ts';
import { outlineToTerminal, type TerminalOptions } from './terminal.ts';

export function terminalReport(documents: Document[], options: TerminalOptions): string {
  return resultsIn(documents)
    .map((document) => outlineToTerminal(storedOutline(document), options))
    .join('\n');
}

export function markdownReport(documents: Document[]): string {
  return resultsIn(documents)
    .map((document) => outlineToMarkdown(storedOutline(document)))
    .join('\n');
}

function storedOutline(document: Result): Outline {
  const outline = outlineOf(document);
  const { facts, commands } = provenanceOf(document);
  const blocks: Block[] = [
    ...warningsOf(document).map((text) => block.text(`Warning: ${text}`, 'warning')),
    ...outline.blocks,
    block.text(facts.map(([name, value]) => `${name}: ${value}.`).join(' '), 'quiet'),
  ];
  if (commands.length > 0) blocks.push(block.verbatim(commands));
  return { ...outline, blocks };
}
