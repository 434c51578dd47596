import type { Footage } from '../../../../sim/core/documents/presentation.ts';
import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatCount, formatFixed } from '../../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../../sim/core/text/point-label.ts';
import { hasCommand, replayCommandFor } from '../../../commands/run-commands.ts';
import type { Picture } from '../../../kind.ts';
import { verbatimHtml } from '../../../render/html/blocks.ts';
import { html, type Markup } from '../../../render/html/markup.ts';
import { noReplayHtml, playerHtml } from '../../../render/html/player.ts';
import { keptPoints } from '../blocks/kept-points.ts';
import { atPoint } from '../metrics.ts';
import { stillOf } from './still.ts';

const MOST_OFFERED_POINTS = 100;

type Take = Footage['takes'][number];

export function replayPictures(document: RunDocument): Picture[] {
  const { takes = [], obstacle } = document.presentation?.footage ?? {};
  if (obstacle) return [noReplayHtml(obstacle)];
  const [first] = takes;
  if (!first) return [];
  const isMapped = document.presentation?.details?.some(({ map }) => map);
  const shown = takes
    .filter(({ point }) => document.results[point])
    .map((take, index) => takeHtml(document, take, index === 0));
  const filmed = new Set(takes.filter(({ film }) => film).map(({ point }) => point)).size;
  const part =
    filmed < document.results.length &&
    document.results.length > 1 &&
    html`<p class="quiet">There are replays of ${filmed} of the ${formatCount(document.results.length, 'point')}.</p>`;
  return [
    { figures: first.film && !isMapped ? stillOf(first.film) : [] },
    html`<h3>Trials worth watching</h3>${shown}${part}${hasCommand(document) && anyTrialHtml(document)}`,
  ];
}

function takeHtml(run: RunDocument, { point, trial, reason, film }: Take, isOpen: boolean): Markup {
  const command =
    hasCommand(run) && verbatimHtml([`${replayCommandFor(run, point, trial)}${film ? '' : ' --out replay.html'}`]);
  const body = film
    ? playerHtml(film, `Replay of trial ${trial}`)
    : html`<p>Its replay would make this page too large or too slow to write.</p>`;
  return html`<details class="take" ${isOpen && 'open'}><summary>Trial ${trial}${atPoint(run, point)} ${reason}.</summary>${body}${command}</details>`;
}

/** A command for each point, of which page-script.ts shows the chosen one. */
function anyTrialHtml(run: RunDocument): Markup {
  const last = run.results[0]!.trials - 1;
  const { points, which } = keptPoints(run, MOST_OFFERED_POINTS);
  const options = points.map((point) => html`<option>${pointLabel(run, point)}</option>`);
  const choice =
    run.results.length > 1 &&
    html`<p><label>At the point${which && ` (${which})`}: <select autocomplete="off">${options}</select></label></p>`;
  const commands = points.map(
    (point, index) =>
      html`<div class="choice" ${index > 0 && 'hidden'}>${verbatimHtml([`${replayCommandFor(run, point, 0)} --out replay.html`])}</div>`,
  );
  return html`<div class="any-trial"><p><label>For a page of any other trial, from 0 to ${formatFixed(last)}: <input type="number" min="0" max="${last}" value="0" autocomplete="off"></label></p>${choice}${commands}</div>`;
}
