import type { ReplayDocument, RunDocument } from '../../../sim/core/documents/run.ts';
import { runCommand } from '../../commands/run-commands.ts';
import { type Fact, type Provenance, paramFacts } from '../../provenance.ts';

export function runProvenance(run: RunDocument): Provenance {
  const { params, trials } = run.results[0]!;
  return {
    facts: modelFacts(run),
    params: paramFacts(params).map(([name, value]) => [name, run.swept.includes(name) ? '(swept)' : value]),
    commands: trials > 0 && hasCommand(run) ? [runCommand(run)] : [],
  };
}

/** No command line can name a model that was passed to `run` as an object, or reproduce one that does not repeat. */
export function hasCommand({ builtIn, modelFile, repeatable }: RunDocument | ReplayDocument): boolean {
  return repeatable !== false && (modelFile !== undefined || builtIn === true);
}

export function modelFacts({
  seed,
  model,
  modelVersion,
}: Pick<RunDocument, 'seed' | 'model' | 'modelVersion'>): Fact[] {
  return [
    ['Seed', seed],
    ['Model', `${model}, version ${modelVersion}`],
  ];
}
