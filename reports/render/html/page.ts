import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtFile } from '../../../sim/host/installation.ts';
import { kindOf, outlineOf, type Result } from '../../kinds.ts';
import { html, Markup } from './markup.ts';
import { type Section, sectionHtml } from './section.ts';

/** Each is carried only by a page that has its element. */
const SCRIPTS = { 'commands.js': '<div class="copyable"', 'viewer.js': '<div class="player"' };

export function pageHtml(results: Result[], title: string | undefined): string {
  const sections = results.flatMap(withItsParts).map((section, index) => ({ ...section, id: `result-${index + 1}` }));
  const heading = title ?? (results.length > 1 ? 'shufflekit report' : undefined);
  const bodies = sections.map((section, index) => sectionHtml(section, heading || index > 0 ? 2 : 1));
  const scripts = Object.entries(SCRIPTS).flatMap(([name, element]) =>
    bodies.some(({ source }) => source.includes(element)) ? asset(name) : [],
  );
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policyFor(scripts)}">
<title>${heading || sections[0]!.outline.title}</title>
<link rel="icon" href="data:,">
<style>${new Markup(asset('page.css'))}</style>
</head>
<body><main>
${heading ? html`<h1 class="title">${heading}</h1>` : html`<p class="brand">shufflekit</p>`}
${results.length > 1 && contentsHtml(sections)}
${bodies}
</main>${scripts.map((script) => new Markup(`<script>${script}</script>`))}</body>
</html>
`.source;
}

/** Tells the browser to fetch nothing, and to run no script but ours. */
function policyFor(scripts: string[]): string {
  const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  return `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src ${hashes.join(' ') || "'none'"}`;
}

function withItsParts(document: Result): Omit<Section, 'id'>[] {
  const parts = Object.entries((kindOf(document).parts?.(document) ?? {}) as Record<string, Result>).map(
    ([name, part]) => {
      const outline = outlineOf(part);
      return { document: part, outline: { ...outline, title: `${name} · ${outline.title}` } };
    },
  );
  return [{ document, outline: outlineOf(document) }, ...parts];
}

function contentsHtml(sections: Section[]): Markup {
  const links = sections.map(({ id, outline }) => html`<a href="#${id}"><b>${outline.title}</b>${outline.answer}</a>`);
  return html`<nav aria-label="Results">${links}</nav>`;
}

/** A file that the build made for pages to carry. */
function asset(name: string): string {
  return readFileSync(builtFile(`reports/assets/${name}`), 'utf8');
}
