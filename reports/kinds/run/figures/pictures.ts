import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { html, type Markup } from '../../../render/html/markup.ts';
import type { Picture } from '../../../render/html/section.ts';
import { meaningOf } from '../words.ts';
import { curveFigures } from './curves.ts';
import { pointFigures } from './point.ts';
import { replayPictures } from './replays.ts';
import { sweepFigures } from './sweep.ts';
import { tallyFigures } from './tallies.ts';
import { timingFigures } from './timing.ts';

export async function runPictures(run: RunDocument): Promise<Picture[]> {
  const outcomes = run.results.length > 1 ? sweepFigures(run) : pointFigures(run);
  return [
    outcomes,
    ...glossary(run),
    tallyFigures(run),
    curveFigures(run),
    ...(await replayPictures(run)),
    timingFigures(run),
  ];
}

function glossary(run: RunDocument): Markup[] {
  const entries = Object.entries(run.presentation?.outcomes ?? {}).flatMap(([name, { description }]) =>
    description ? html`<li><b>${meaningOf(run, name)}</b> <code>${name}</code>: ${description}</li>` : [],
  );
  return entries.length > 0
    ? [html`<details><summary>What the outcomes mean</summary><ul>${entries}</ul></details>`]
    : [];
}
