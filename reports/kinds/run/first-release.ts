// The first release stored neither `builtIn` nor `presentation`, so its documents are completed as they are shown.
import type { ReplayDocument, RunDocument } from '../../../sim/core/documents/run.ts';
import type { AnyModel } from '../../../sim/core/model/model.ts';
import { asToday } from '../../../sim/core/model/versions.ts';
import { arena } from '../../../sim/engines/arena/model/arena.ts';
import { equity } from '../../../sim/engines/poker/models/equity.ts';
import { poker } from '../../../sim/engines/poker/models/poker.ts';
import { rpg } from '../../../sim/engines/rpg/model.ts';
import { presentPoints, presentRun } from '../../../sim/jobs/run/results/present.ts';

const RELEASED_MODELS: AnyModel[] = [arena, equity, poker, rpg];

export function completeRun(run: RunDocument): RunDocument {
  if (run.builtIn !== undefined) return run;
  const model = modelOf(run, run.results[0]!.params);
  if (!model) return { ...run, builtIn: false };
  const results = run.results.map((point) => ({ ...point, params: model.params.safeParse(point.params).data }));
  return { ...run, builtIn: true, presentation: presentRun(model, results, run.files) };
}

export function completeReplay(replay: ReplayDocument): ReplayDocument {
  if (replay.builtIn !== undefined) return replay;
  const model = modelOf(replay, replay.params);
  return { ...replay, builtIn: !!model, ...(model && { presentation: presentPoints(model, [replay.params]) }) };
}

/** The name alone could be that of a user's object, so the parameters must be the model's too. */
function modelOf(stored: RunDocument | ReplayDocument, params: object): AnyModel | undefined {
  const model = RELEASED_MODELS.find(({ name }) => name === stored.model);
  const ours = stored.modelFile === undefined && model?.params.safeParse(params).data;
  const names = Object.keys(params);
  if (!model || !ours || names.length === 0 || !names.every((name) => name in ours)) return undefined;
  // Another version may have made another map, and its places must not be drawn over this one.
  return asToday(model, stored.modelVersion) === model.version ? model : { ...model, map: () => null };
}
