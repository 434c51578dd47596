import { drawSvg, layOut } from '../../charts/draw.ts';
import type { Figure, FigureGroup } from '../../charts/figure.ts';
import type { Fact, Picture } from '../../kind.ts';
import { kindOf, provenanceOf, type Result, warningsOf } from '../../kinds.ts';
import type { Outline } from '../outline.ts';
import { areCommands, blockHtml, verbatimHtml } from './blocks.ts';
import { html, Markup } from './markup.ts';

export interface Section {
  id: string;
  document: Result;
  outline: Outline;
}

// Text in a scaled drawing is scaled too, so each chart is drawn at a few widths and the styles show the one that fits.
const WIDTHS_PX = { small: 300, medium: 440, large: 920 };
const MOST_OPEN_PARAMS = 16;
const MOST_LARGE_CHARACTERS = 160;

function figuresHtml({ heading, figures, note }: FigureGroup): Markup {
  if (figures.length === 0) return html``;
  // With an odd number of half-width figures the first takes a whole row, so that no row is left half empty.
  const halves = figures.filter(({ wide }) => !wide);
  const widened = halves.length % 2 === 1 ? halves[0] : undefined;
  const drawn = figures.map((figure) => figureHtml(figure, figure.wide || figure === widened));
  return html`${heading && html`<h3>${heading}</h3>`}<div class="figures">${drawn}</div>${note && html`<p class="quiet">${note}</p>`}`;
}

function figureHtml({ title, caption, legend: given = [], notes = [], chart }: Figure, wide: boolean): Markup {
  const { layout, legend = given } = layOut(chart);
  const drawings = Object.entries(WIDTHS_PX)
    .filter(([size]) => wide || size !== 'large')
    .map(
      ([size, widthPx]) =>
        html`<div class="${size}" role="img" aria-label="${title}">${new Markup(drawSvg(layout, widthPx))}</div>`,
    );
  const keys = legend.map(
    ({ label, color, shape }) => html`<li><i class="${shape}" style="color:${color}"></i>${label}</li>`,
  );
  return html`<figure class="${wide && 'wide'}"><figcaption><b class="figure-title">${title}</b>${caption}</figcaption>${drawings}${keys.length > 0 && html`<ul class="legend">${keys}</ul>`}${notes.map((note) => html`<p>${note}</p>`)}</figure>\n`;
}

/** One document: the answer, the pictures, the numbers, and how to get them again. */
export function sectionHtml({ id, document, outline }: Section, level: 1 | 2): Markup {
  const pictures = kindOf(document).pictures?.(document) ?? [];
  const isMapped = pictures.some((picture) => 'replacesDrawing' in picture && picture.replacesDrawing);
  const notes = pictures
    .flatMap((picture) => ('figures' in picture ? picture.figures : []))
    .flatMap((it) => it.notes ?? []);
  const blocks = outline.blocks
    .filter((block) => !isMapped || block.type !== 'verbatim' || areCommands(block.lines))
    .filter((block) => block.type !== 'text' || !notes.includes(block.text));
  const trailing = pictures.filter((picture) => 'trailing' in picture);
  const leading = pictures.filter((picture) => !('trailing' in picture));
  const pictured = leading.some((picture) => !('figures' in picture) || picture.figures.length > 0);
  return html`<section id="${id}">
<header><h${level} class="subject">${outline.title}</h${level}><p class="answer ${outline.answer.length > MOST_LARGE_CHARACTERS && 'lengthy'}">${outline.answer}</p></header>
${warningsOf(document).map((warning) => html`<p class="notice"><b>Warning:</b> ${warning}</p>`)}
${leading.map(pictureHtml)}
${pictured && blocks[0]?.type !== 'heading' && html`<h3>In numbers</h3>`}
${blocks.map(blockHtml)}
${trailing.map(pictureHtml)}
${provenanceHtml(document)}
</section>\n`;
}

function provenanceHtml(document: Result): Markup {
  const { facts, params, commands } = provenanceOf(document);
  const settings = params.map(([name, value]) => html`<li>${name}=<b>${value}</b></li>`);
  const list = html`<ul class="params">${settings}</ul>`;
  const folded =
    params.length > MOST_OPEN_PARAMS ? html`<details><summary>All ${params.length}</summary>${list}</details>` : list;
  return html`<footer><h3>${commands.length > 0 ? 'Reproduce it' : 'Where it ran'}</h3><dl>${facts.map(factHtml)}${
    params.length > 0 && html`<dt>Parameters</dt><dd>${folded}</dd>`
  }</dl>${commands.length > 0 && verbatimHtml(commands)}</footer>`;
}

const pictureHtml = (picture: Picture) => ('figures' in picture ? figuresHtml(picture) : picture);
const factHtml = ([name, value]: Fact) => html`<dt>${name}</dt><dd>${value}</dd>`;
