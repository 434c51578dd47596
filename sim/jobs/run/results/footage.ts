// Films the trials that a page plays: the one that was replayed, or the notable ones of a run and one of each point of a sweep.
import type { Footage, NotableTrial } from '../../../core/documents/presentation.ts';
import type { ReplayDocument, RunDocument } from '../../../core/documents/run.ts';
import { messageOf } from '../../../core/input/errors.ts';
import { violationsInTrials } from '../../../core/model/invariant.ts';
import type { AnyModel, Outcome } from '../../../core/model/model.ts';
import { Stream } from '../../../core/random/random.ts';
import { flatOutcome } from '../../../core/stats/record/flat-outcome.ts';
import { shootFilm } from '../../../host/shoot-film.ts';
import { drawingFrom, preparePoint } from '../execute/point.ts';

type Filmed = RunDocument | ReplayDocument;
type Shot = Footage['takes'][number];

const MOST_TAKES = 5;
const MOST_POINTS = 12;
/** No film is begun after this long, since all would be lost if slow trials together ran into the timeout. */
const MOST_MS = 15_000;
/** In characters. Past `all` a run films only points that have no film yet, and past `points` none. It keeps no film over `one`. */
const MOST_PACKED = { all: 250_000, points: 5_000_000, one: 1_600_000 };

/** The page is an extra, so whatever goes wrong here is told in it and costs no result. */
export async function footageOf(model: AnyModel, document: Filmed): Promise<Footage | undefined> {
  if (!model.film) return undefined;
  try {
    if (document.kind === 'run') return { takes: await notableTakes(model, document) };
    return { takes: [await shootTake(model, document, document.params, { ...document, recorded: document.outcome })] };
  } catch (error) {
    return { takes: [], obstacle: messageOf(error) };
  }
}

/** The notable trials, and a trial of each other point. Of many points, an even spread. */
function trialsToFilm({ presentation, results }: RunDocument): NotableTrial[] {
  const notable = (presentation?.notable ?? [])
    .filter(
      (one, index, all) => all.findIndex(({ point, trial }) => point === one.point && trial === one.trial) === index,
    )
    .slice(0, MOST_TAKES);
  const length = results.length > 1 ? Math.min(results.length, MOST_POINTS) : 0;
  const others = Array.from({ length }, (_, index) => Math.round((index * (results.length - 1)) / (length - 1)))
    .filter((point) => results[point]!.trials > 0 && !notable.some((it) => it.point === point))
    .map((point) => {
      const [broken] = violationsInTrials(results[point]!);
      const reason = broken ? `violates "${broken.invariant}"` : 'is the first of that point';
      return { point, trial: broken?.firstTrial ?? 0, reason, recorded: {} };
    });
  return [...notable, ...others];
}

async function notableTakes(model: AnyModel, run: RunDocument): Promise<Shot[]> {
  const takes: Shot[] = [];
  const start = performance.now();
  let packed = 0;
  for (const notable of trialsToFilm(run)) {
    const { point, trial, reason } = notable;
    const room = takes.some((take) => take.point === point && take.film) ? MOST_PACKED.all : MOST_PACKED.points;
    if (packed > room || performance.now() - start > MOST_MS) {
      takes.push({ point, trial, reason, departures: [] });
      continue;
    }
    const { film, ...take } = await shootTake(model, run, run.results[point]!.params, notable);
    if (take.departures.length > 0)
      throw new Error(`trial ${trial} no longer gives the ${take.departures[0]} that it recorded`);
    packed += film!.packed.length;
    takes.push({ ...take, reason, ...(film!.packed.length <= MOST_PACKED.one && { film }) });
  }
  return takes;
}

async function shootTake(
  model: AnyModel,
  { seed, files, modelVersion: version }: Filmed,
  stored: object,
  { point, trial, recorded }: { point: number; trial: number; recorded: Record<string, unknown> },
): Promise<Shot> {
  const { params, setup, key } = await preparePoint(
    model,
    { seed, version, files, points: [readParams(model, stored, files)], rows: false },
    0,
  );
  const random = new Stream(key, trial);
  let outcome: Record<string, unknown> = {};
  const film = await shootFilm(async (camera) => {
    const played = await drawingFrom(random, () => model.film!({ params, setup, random, seed, trial }, camera));
    outcome = flatOutcome(played as Outcome);
  });
  const text = (value: unknown) => JSON.stringify(typeof value === 'boolean' ? Number(value) : (value ?? null));
  const departures = Object.keys(recorded).filter(
    (name) => name in outcome && text(outcome[name]) !== text(recorded[name]),
  );
  return { point, trial, film, departures };
}

function readParams(model: AnyModel, stored: object, files: Filmed['files']): Record<string, unknown> {
  const { data: params = stored, error } = model.params?.safeParse(stored) ?? {};
  if (error)
    throw new Error(
      `this version cannot read ${['params', ...error.issues[0].path].join('.')} (${error.issues[0].message})`,
    );
  const lacking = model.files?.(params, files).find((name) => !Object.hasOwn(files, name));
  if (lacking) throw new Error(`it lacks the text of ${lacking}`);
  return structuredClone(params);
}
