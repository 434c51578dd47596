// The columns and notes that a sampled run has, and an exact one does without.
import type { Metric, RunDocument } from '../../../../sim/core/documents/run.ts';
import { intervalTitle } from '../../../../sim/core/text/estimates.ts';
import { formatFixed } from '../../../../sim/core/text/numbers.ts';
import * as block from '../../../render/block.ts';
import { type Block, type Column, right } from '../../../render/outline.ts';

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
