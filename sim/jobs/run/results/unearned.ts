import type { RunDocument } from '../../../core/documents/run.ts';

export const DOES_NOT_REPEAT = 'The model does not repeat, so its trials may not be independent.';
const UNCHECKED = 'The run was stopped before it could check that the model repeats.';
const UNSEARCHED = 'The run was stopped before it could look for rare outcomes.';

/** Why a run passes nothing, if it does not. The built-in models are held to repeating by their tests. */
export function whyUnearned({ repeatable, partial, builtIn }: RunDocument): string | undefined {
  if (repeatable === false) return DOES_NOT_REPEAT;
  if (!partial || builtIn !== false) return undefined;
  return repeatable ? UNSEARCHED : UNCHECKED;
}

/** Every verdict rests on independent trials, so a run that did not show them has none. */
export function withholdVerdicts(document: RunDocument): RunDocument {
  const doubt = whyUnearned(document);
  if (!doubt) return document;
  for (const { metrics, differences = {} } of document.repeatable === false ? document.results : []) {
    for (const metric of Object.values(metrics)) metric.doubt = metric.doubt ? `${doubt} ${metric.doubt}` : doubt;
    for (const difference of Object.values(differences)) Object.assign(difference, { doubt, significant: false });
  }
  for (const expectation of document.expectations) Object.assign(expectation, { verdict: 'inconclusive', doubt });
  for (const target of document.targets) target.reached = false;
  if (document.best) document.best.tied = [...document.results.keys()];
  return document;
}
