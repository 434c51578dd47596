// The elements of the replay player. viewer/main.ts brings them to life.
import type { Film } from '../../../sim/core/documents/film.ts';
import { formatFixed } from '../../../sim/core/text/numbers.ts';
import { html, jsonScript, type Markup } from './markup.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

/** `label` names the film for a screen reader. What changes size during play lies below the controls. */
export function playerHtml(film: Film, label: string): Markup {
  const speeds = SPEEDS.map((speed) => html`<option value="${speed}" ${speed === 1 && 'selected'}>${speed}×</option>`);
  const keys = Object.entries({
    play: ['Space'],
    ...(film.stepSeconds ? { 'a second': ['←', '→'], 'a step': [',', '.'] } : { 'a step': ['←', '→'] }),
    'start, end': ['Home', 'End'],
    speed: ['-', '+'],
    ...(film.painter && { zoom: ['Z'] }),
  }).map(([does, names]) => html`<span>${names.map((name) => html`<kbd>${name}</kbd>`)} ${does}</span> `);
  return html`<div class="player" role="group" tabindex="0" aria-label="${label}">
${jsonScript(film)}
${film.painter !== undefined && html`<canvas role="img" aria-label="The scene"></canvas>`}
<div class="controls">
<div class="marks"></div>
<input type="range" aria-label="Step" max="${film.frames - 1}" value="0" autocomplete="off">
<button type="button" class="play">Play</button>
<button type="button" class="back" aria-label="Step back">‹</button>
<button type="button" class="forward" aria-label="Step forward">›</button>
<span class="place"><span class="step"></span> <span class="time quiet"></span></span>
<select aria-label="Speed" autocomplete="off">${speeds}</select>
${film.painter !== undefined && html`<button type="button" class="zoom" aria-pressed="false">Zoom</button>`}
</div>
<div class="jumps"></div>
<ul class="gauges"></ul>
<p class="trouble bad" role="status"></p>
<ul class="legend"></ul>
<div class="log"></div>
${film.stride > 1 && html`<p class="quiet">To stay small, this replay keeps one step in ${formatFixed(film.stride)}.</p>`}
<p class="keys">${keys}</p>
<noscript><p class="notice">The replay needs JavaScript.</p></noscript>
</div>`;
}

export const noReplayHtml = (obstacle: string): Markup =>
  html`<p class="notice">This result has no replay: ${obstacle}.</p>`;
