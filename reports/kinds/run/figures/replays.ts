import type { Footage } from '../../../../sim/core/documents/presentation.ts';
import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatFixed } from '../../../../sim/core/text/numbers.ts';
import { hasCommand, replayCommandFor } from '../../../commands/run-commands.ts';
import type { Picture } from '../../../kind.ts';
import { verbatimHtml } from '../../../render/html/blocks.ts';
import { html, type Markup } from '../../../render/html/markup.ts';
import { noReplayHtml, playerHtml } from '../../../render/html/player.ts';
import { atPoint } from '../metrics.ts';
import { stillOf } from './still.ts';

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
  return [
    { figures: first.film && !isMapped ? stillOf(first.film) : [] },
    html`<h3>Trials worth watching</h3>${shown}${hasCommand(document) && anyTrialHtml(document)}`,
  ];
}

function takeHtml(run: RunDocument, { point, trial, reason, film }: Take, isOpen: boolean): Markup {
  const command =
    hasCommand(run) && verbatimHtml([`${replayCommandFor(run, point, trial)}${film ? '' : ' --out replay.html'}`]);
  const body = film
    ? playerHtml(film, `Replay of trial ${trial}`)
    : html`<p>Its replay would make this page too large.</p>`;
  return html`<details class="take" ${isOpen && 'open'}><summary>Trial ${trial}${atPoint(run, point)} ${reason}.</summary>${body}${command}</details>`;
}

function anyTrialHtml(run: RunDocument): Markup {
  const last = run.results[0]!.trials - 1;
  return html`<div class="any-trial"><p><label>For a page of any other trial${atPoint(run, 0)}, from 0 to ${formatFixed(last)}: <input type="number" min="0" max="${last}" value="0" autocomplete="off"></label></p>${verbatimHtml([`${replayCommandFor(run, 0, 0)} --out replay.html`])}</div>`;
}
