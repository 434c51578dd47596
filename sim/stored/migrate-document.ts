// Brings a checked document up to today's form. Each step leaves alone what needs none, and only adds.
import type { ReplayDocument, RunDocument } from '../core/documents/run.ts';
import type { AnyModel } from '../core/model/model.ts';
import { asToday } from '../core/model/versions.ts';
import { arena } from '../engines/arena/model/arena.ts';
import { equity } from '../engines/poker/models/equity.ts';
import { poker } from '../engines/poker/models/poker.ts';
import { presentPoints, presentRun } from '../engines/present.ts';
import { rpg } from '../engines/rpg/model.ts';
import { runWithAddedDefaults, withAddedDefaults } from './added-defaults.ts';

/** Version 0.1.0 stored neither `builtIn` nor `presentation`. These were its models. */
const FIRST_MODELS: AnyModel[] = [arena, equity, poker, rpg];

const MIGRATIONS: Record<string, (document: never) => object> = {
  run: migrateRun,
  replay: migrateReplay,
  difference: ({ first, second }: Record<'first' | 'second', RunDocument>) => ({
    first: migrateRun(first),
    second: migrateRun(second),
  }),
  demo: ({ runs }: { runs: RunDocument[] }) => ({ runs: runs.map(migrateRun) }),
};

export function migrateDocument<Document extends { kind: string }>(document: Document): Document {
  return { ...document, ...MIGRATIONS[document.kind]?.(document as never) };
}

function migrateRun(stored: RunDocument): RunDocument {
  const run = runWithAddedDefaults(stored);
  if (run.builtIn !== undefined) return run;
  const model = modelOf(run, run.results[0]!.params);
  if (!model) return { ...run, builtIn: false };
  const results = run.results.map((point) => ({ ...point, params: model.params.safeParse(point.params).data }));
  return { ...run, builtIn: true, presentation: presentRun(model, results, run.files, run.modelVersion) };
}

function migrateReplay(stored: ReplayDocument): ReplayDocument {
  const replay = { ...stored, params: withAddedDefaults(stored.params) };
  if (replay.builtIn !== undefined) return replay;
  const model = modelOf(replay, replay.params);
  return { ...replay, builtIn: !!model, ...(model && { presentation: presentPoints(model, [replay.params]) }) };
}

/** The name alone could be that of a user's object, so the parameters must be the model's too. */
function modelOf(stored: RunDocument | ReplayDocument, params: object): AnyModel | undefined {
  const model = FIRST_MODELS.find(({ name }) => name === stored.model);
  const ours = stored.modelFile === undefined && model?.params.safeParse(params).data;
  const names = Object.keys(params);
  if (!model || !ours || names.length === 0 || !names.every((name) => name in ours)) return undefined;
  // Another version may have made another map, and its places must not be drawn over this one.
  return asToday(model, stored.modelVersion) === model.version ? model : { ...model, map: () => null };
}
