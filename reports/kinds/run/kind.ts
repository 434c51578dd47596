import type { RunDocument } from '../../../sim/core/documents/run.ts';
import { hasCommand, runCommand } from '../../commands/run-commands.ts';
import { type Fault, type Kind, modelFacts, type Provenance } from '../../kind.ts';
import { runPictures } from './figures/pictures.ts';
import { labelNames } from './metrics.ts';
import { runOutline } from './outline.ts';
import { runTable } from './table.ts';
import { runWarnings } from './warnings.ts';

export const run: Kind<RunDocument> = {
  outline: runOutline,
  table: runTable,
  pictures: runPictures,
  faultOf: danglingReference,
  warnings: runWarnings,
  provenance: runProvenance,
};

function runProvenance(run: RunDocument): Provenance {
  const { params, trials } = run.results[0]!;
  return {
    facts: modelFacts(run),
    params,
    varied: { names: run.swept, text: '(swept)' },
    commands: trials > 0 && hasCommand(run) ? [runCommand(run)] : [],
  };
}

/** That the parts of a run which name each other agree. `path` leads to the run. */
export function danglingReference(run: RunDocument, path: PropertyKey[] = []): Fault | undefined {
  const { results, expectations, presentation } = run;
  const lists = {
    expectations,
    'presentation.details': presentation?.details,
    'presentation.notable': presentation?.notable,
  };
  for (const [name, list = []] of Object.entries(lists)) {
    const stray = list.findIndex(({ point }) => results[point] === undefined);
    if (stray >= 0) return { path: [...path, name, stray, 'point'], message: 'there is no such point' };
  }
  const { metric = '', point, ranking = [], tied = [] } = run.best ?? {};
  const isRanked = (it: number) => Object.hasOwn(results[it]?.metrics ?? {}, metric);
  if (point !== undefined && !([point, ...ranking].every(isRanked) && tied.every((it) => results[it]))) {
    return { path: [...path, 'best'], message: 'it names a point that does not have its metric' };
  }
  for (const [point, { counts, metrics }] of results.entries()) {
    const missing = labelNames(counts).find((name) => !Object.hasOwn(metrics, name));
    if (missing) return { path: [...path, 'results', point, 'metrics', missing], message: 'it is missing' };
  }
  return undefined;
}
