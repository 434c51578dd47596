// All that a job asks of a model besides its trials. Each errand takes the model and plain data, and gives plain data,
// so that for a model file it can run on a thread which a timeout or a signal ends.

import { Console } from 'node:console';
import { Writable } from 'node:stream';
import type { PointResult } from '../../core/documents/run.ts';
import { messageOf, RunError } from '../../core/input/errors.ts';
import type { AnyModel, Files } from '../../core/model/model.ts';
import { outcomesOf } from '../../core/model/presentation.ts';
import { apartFromHost } from '../../core/random/math-random.ts';
import { presentRun } from '../../engines/present.ts';
import type { Perform } from '../../host/thread.ts';
import { callApart, type Patience } from './apart.ts';
import { playAlone, recallTrials } from './execute/play-alone.ts';
import { vetPoints } from './execute/vet-game.ts';
import { importModel, type LoadedModel, type ModelSource } from './plan/load-model.ts';
import { checkPrepares, type ResolvedPoints, resolvePoints } from './plan/resolve-points.ts';
import { divergenceWarnings } from './results/divergence.ts';
import { footageOf } from './results/footage.ts';
import { locateTrials } from './results/locate-trials.ts';
import { searchTails } from './tails/search.ts';

const ERRANDS = {
  resolve: { what: 'params, files() or defaults()', work: resolvePoints },
  prepare: { what: 'prepare(), or a declaration such as bounds(),', work: rehearsePoints },
  play: { what: 'the trial', work: playAlone },
  recall: { what: 'a trial', work: recallTrials },
  locate: { what: 'batch.outcomes()', work: locateTrials },
  tilt: { what: 'a tilted play', work: searchTails },
  warn: { what: 'warnings()', work: askForWarnings },
  diverge: { what: 'the game', work: divergenceWarnings },
  vet: { what: 'the game', work: vetPoints },
  present: { what: 'one of them', work: presentRun },
  film: { what: 'draw(), or the trial being filmed,', work: footageOf },
};

type Name = keyof typeof ERRANDS;
type Work<Named extends Name> = (typeof ERRANDS)[Named]['work'];
type Given<Named extends Name> = Parameters<Work<Named>> extends [unknown, ...infer Rest] ? Rest : never;

/** A model, and the limits on each errand. */
export interface Watched extends LoadedModel, Patience {}

interface Errand {
  name: Name;
  given: unknown[];
}

function doErrand(model: AnyModel, { name, given }: Errand): unknown {
  return (ERRANDS[name].work as (model: AnyModel, ...given: unknown[]) => unknown)(model, ...given);
}

/** A built-in model needs no watching, and a model object cannot leave its thread. */
export function isFile({ source }: Pick<LoadedModel, 'source'>): boolean {
  return source !== undefined && 'url' in source;
}

export async function sendErrand<Named extends Name>(
  loaded: Watched,
  name: Named,
  ...given: Given<Named>
): Promise<Awaited<ReturnType<Work<Named>>>> {
  const errand = { name, given };
  const reply = isFile(loaded)
    ? callApart(ERRANDS[name].what, { source: loaded.source, errand }, loaded)
    : apartFromHost(() => doErrand(loaded.model, errand));
  return (await reply) as Awaited<ReturnType<Work<Named>>>;
}

/** The thread's side. Without an errand it only loads the model, and without a model it only starts. */
export default function serveErrands(): Perform<{ source?: ModelSource; errand?: Errand }, unknown> {
  // Whoever replays a trial to read its log must not get that of others.
  const consoles = { usual: console, mute: new Console(new Writable({ write: (_, __, done) => done() })) };
  return async ({ source, errand }, { cursor, report }) => {
    if (!source) return undefined;
    cursor[0] = 1;
    report('begun');
    globalThis.console = errand?.name === 'recall' || errand?.name === 'tilt' ? consoles.mute : consoles.usual;
    try {
      const model = await importModel(source);
      return errand && (await doErrand(model, errand));
    } catch (error) {
      throw new RunError(messageOf(error));
    }
  };
}

/** The declarations are asked for all through a job, on its own thread, so they are first shown to end. */
function rehearsePoints(model: AnyModel, resolved: ResolvedPoints, earlier?: string): Promise<void> {
  for (const params of resolved.points) {
    for (const name of ['bounds', 'categories', 'exact'] as const) model[name]?.(params);
    outcomesOf(model, params);
  }
  return checkPrepares(model, resolved, earlier);
}

function askForWarnings(model: AnyModel, results: PointResult[], files: Files): Promise<string[][]> {
  return Promise.all(
    results.map(async (result) => (result.trials > 0 && (await model.warnings?.(result, result.params, files))) || []),
  );
}
