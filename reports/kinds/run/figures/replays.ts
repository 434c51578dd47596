import type { Footage } from '../../../../sim/core/documents/presentation.ts';
import type { ReplayDocument, RunDocument } from '../../../../sim/core/documents/run.ts';
import { asToday } from '../../../../sim/core/model/versions.ts';
import { formatFixed } from '../../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../../sim/core/text/point-label.ts';
import { BUILT_IN_NAMES, loadBuiltIn } from '../../../../sim/engines/built-in-models.ts';
import { footageOf } from '../../../../sim/jobs/run/results/footage.ts';
import { replayCommandFor } from '../../../commands/run-commands.ts';
import { verbatimHtml } from '../../../render/html/blocks.ts';
import { html, type Markup } from '../../../render/html/markup.ts';
import { playerHtml } from '../../../render/html/player.ts';
import type { Picture } from '../../../render/html/section.ts';
import { stillOf } from '../../../viewer/stills.ts';
import { hasCommand } from '../provenance.ts';

type Take = Footage['takes'][number];

export async function replayPictures(document: RunDocument | ReplayDocument): Promise<Picture[]> {
  const { takes = [], obstacle } = document.presentation?.footage ?? (await filmBuiltIn(document)) ?? {};
  if (obstacle) return [html`<p class="notice">This result has no replay: ${obstacle}.</p>`];
  const [first] = takes;
  if (!first) return [];
  if (document.kind === 'replay')
    return first.film ? [playerHtml(first.film, `Replay of trial ${first.trial}`), verdictHtml(first)] : [];
  const isMapped = document.presentation?.details?.some(({ map }) => map);
  const shown = takes
    .filter(({ point }) => document.results[point])
    .map((take, index) => takeHtml(document, take, index === 0));
  return [
    { figures: first.film && !isMapped ? stillOf(first.film) : [] },
    html`<h3>Trials worth watching</h3>${shown}${hasCommand(document) && anyTrialHtml(document)}`,
  ];
}

async function filmBuiltIn(document: RunDocument | ReplayDocument): Promise<Footage | undefined> {
  if (!document.builtIn || !BUILT_IN_NAMES.includes(document.model)) return undefined;
  const model = await loadBuiltIn(document.model);
  if (!model.film || model.version === asToday(model, document.modelVersion)) return footageOf(model, document);
  return {
    takes: [],
    obstacle: `it comes from version ${document.modelVersion} of the ${model.name}, and this is version ${model.version}`,
  };
}

function verdictHtml({ departures }: Take): Markup {
  return departures.length === 0
    ? html`<p class="verdict good">✓ The replay ended in the state that the result recorded.</p>`
    : html`<p class="verdict bad">✗ The replay departs from the result in: ${departures.join(', ')}.</p>`;
}

function takeHtml(run: RunDocument, { point, trial, reason, film }: Take, isOpen: boolean): Markup {
  const where = run.results.length > 1 ? ` at ${pointLabel(run, point)}` : '';
  const command =
    hasCommand(run) && verbatimHtml([`${replayCommandFor(run, point, trial)}${film ? '' : ' --out replay.html'}`]);
  const body = film
    ? playerHtml(film, `Replay of trial ${trial}`)
    : html`<p>Its replay would make this page too large.</p>`;
  return html`<details class="take" ${isOpen && 'open'}><summary>Trial ${trial}${where} ${reason}.</summary>${body}${command}</details>`;
}

function anyTrialHtml(run: RunDocument): Markup {
  const last = run.results[0]!.trials - 1;
  const where = run.results.length > 1 ? ` at ${pointLabel(run, 0)}` : '';
  return html`<div class="any-trial"><p><label>For a page of any other trial${where}, from 0 to ${formatFixed(last)}: <input type="number" min="0" max="${last}" value="0" autocomplete="off"></label></p>${verbatimHtml([`${replayCommandFor(run, 0, 0)} --out replay.html`])}</div>`;
}
