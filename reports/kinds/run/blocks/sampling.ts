// The columns and notes that a sampled run has, and an exact one does without.
import type { Metric, RunDocument } from '../../../../sim/core/documents/run.ts';
import { intervalTitle } from '../../../../sim/core/text/estimates.ts';
import { formatFixed, formatList } from '../../../../sim/core/text/numbers.ts';
import * as block from '../../../render/block.ts';
import { type Block, type Column, right } from '../../../render/outline.ts';
import { isEverPartial } from '../metrics.ts';

const MOST_NAMED = 5;

/** A column for how many trials observed each of these metrics, unless all did. */
export function countColumn({ results, method }: RunDocument, metrics: Metric[]): Column | false {
  return method !== 'exact' && metrics.some(({ n }) => n !== results[0]!.trials) && right('n');
}

export function countCell({ results }: RunDocument, { n }: Pick<Metric, 'n'>): string {
  return n === results[0]!.trials ? '' : formatFixed(n);
}

export function intervalColumn({ method, confidence }: RunDocument, column?: Partial<Column>): Column | false {
  return method !== 'exact' && { ...right(intervalTitle(confidence)), ...column };
}

/** A sampled run has the true values too if it walked every path for a verdict. */
export function exactColumn({ paths }: RunDocument): Column | false {
  return paths !== undefined && right('exact');
}

export function samplingNotes({ method }: RunDocument, texts: (string | false)[]): Block[] {
  return method === 'exact' ? [] : block.texts(texts, 'quiet');
}

/** An outcome that a trial leaves out is not false or 0 there, so a rare event may read as 100%. */
export function partialNote(document: RunDocument, names: string[]): string | false {
  const partial = names.filter((name) => isEverPartial(document, name));
  const more = partial.length > MOST_NAMED ? [`${partial.length - MOST_NAMED} more`] : [];
  const advice = document.builtIn ? '' : ' To count the other trials, return false or 0 in them.';
  const subject = formatList([...partial.slice(0, MOST_NAMED), ...more]);
  return partial.length > 0 && `For ${subject}, only the trials that returned a value count.${advice}`;
}
