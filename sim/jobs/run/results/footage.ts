// Films the trials that a page plays: the one that was replayed, or the notable ones of a run.
import type { Footage } from '../../../core/documents/presentation.ts';
import type { ReplayDocument, RunDocument } from '../../../core/documents/run.ts';
import { messageOf } from '../../../core/input/errors.ts';
import type { AnyModel, Outcome } from '../../../core/model/model.ts';
import { Stream } from '../../../core/random/random.ts';
import { flatOutcome } from '../../../core/stats/record/flat-outcome.ts';
import { shootFilm } from '../../../host/shoot-film.ts';
import { drawingFrom, preparePoint } from '../execute/point.ts';

type Filmed = RunDocument | ReplayDocument;
type Shot = Footage['takes'][number];

const MOST_TAKES = 5;
/** In characters. A run films no further trial past the first figure, and keeps no film past the second. */
const MOST_PACKED = { all: 250_000, one: 1_600_000 };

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

async function notableTakes(model: AnyModel, run: RunDocument): Promise<Shot[]> {
  const takes: Shot[] = [];
  let packed = 0;
  for (const notable of run.presentation?.notable ?? []) {
    const { point, trial, reason } = notable;
    if (takes.length === MOST_TAKES || takes.some((take) => take.point === point && take.trial === trial)) continue;
    if (packed > MOST_PACKED.all) {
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
