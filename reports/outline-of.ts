import { type ByKind, forKind, type Result } from './kinds.ts';
import type { Outline } from './outline.ts';
import { benchOutline } from './outlines/bench.ts';
import { compareOutline } from './outlines/compare.ts';
import { countOutline } from './outlines/count.ts';
import { differenceOutline } from './outlines/difference.ts';
import { equityOutline } from './outlines/equity.ts';
import { handOutline } from './outlines/hand.ts';
import { historyOutline } from './outlines/history.ts';
import { pathOutline } from './outlines/path.ts';
import { propsOutline } from './outlines/props.ts';
import { replayOutline } from './outlines/replay.ts';
import { runOutline } from './outlines/run.ts';
import { runWarnings } from './run-warnings.ts';
import { withKnownMaps } from './stored-arena.ts';

const OUTLINES: ByKind<Outline> = {
  run: (run) => runOutline(withKnownMaps(run)),
  replay: replayOutline,
  difference: differenceOutline,
  hand: handOutline,
  count: countOutline,
  equity: equityOutline,
  path: pathOutline,
  props: propsOutline,
  bench: benchOutline,
  compare: compareOutline,
  history: historyOutline,
};

export function outlineOf(document: Result): Outline {
  return forKind(OUTLINES, document);
}

/** What the command said on standard error, which the reader of a stored report did not see. */
export function warningsOf(document: Result): string[] {
  if (document.kind === 'run') return runWarnings(document);
  if (document.kind !== 'difference') return [];
  return (['first', 'second'] as const).flatMap((side) =>
    runWarnings(document[side]).map((warning) => `in the ${side} run, ${warning}`),
  );
}
