import { RunError } from '../../../../core/input/errors.ts';
import type { FlatOutcome, Outcome, OutcomeValue } from '../../../../core/model/model.ts';
import { Stream } from '../../../../core/random/random.ts';
import type { Columns } from '../../../../core/stats/record/columns.ts';
import { CurveSums, Curves } from '../../../../core/stats/record/curves.ts';
import { flatOutcome } from '../../../../core/stats/record/flat-outcome.ts';
import type { PointSummary, Ratios } from '../../../../core/stats/summary/summary.ts';
import { type Chunk, CURSOR } from '../job.ts';
import { batchOutcomes, drawingFrom, type Point } from '../point.ts';
import { type FirstPoint, Pairing, RatioSums } from './pairing.ts';
import { runTrials, tallyBlocks, Violations } from './run-trials.ts';

/** What the trials of one point are recorded in. */
interface Parts {
  cursor: Float64Array;
  outcomes: Columns;
  firstPoint: FirstPoint | undefined;
  rows: FlatOutcome[] | undefined;
  ratios: Ratios | undefined;
  hasCurves: boolean;
}

export async function summarisePoint(point: Point, index: number, chunk: Chunk, parts: Parts): Promise<PointSummary> {
  const { cursor, outcomes, firstPoint, rows, ratios = {} } = parts;
  const pairing = firstPoint && index > 0 ? new Pairing(firstPoint) : undefined;
  const ratioSums = Object.values(ratios).map((pair) => new RatioSums(pair, !!pairing));
  function passOn(outcome: Outcome, trial: number): void {
    const flat = flatOutcome(outcome);
    if (pairing) pairing.compare(flat, trial);
    else firstPoint?.remember(flat, trial);
    for (let ratio = 0; ratio < ratioSums.length; ratio++) ratioSums[ratio]!.add(flat, trial, pairing && firstPoint);
    // A copy, since a model may fill the same object every time.
    rows?.push(Object.fromEntries(Object.entries(flat).map(([name, value]) => [name, copyOf(value)])));
  }
  const relay = firstPoint || rows || ratioSums.length > 0 ? passOn : undefined;

  const { batch } = point.model;
  const random = new Stream(point.key, chunk.start);
  const violations = new Violations(point);
  const curves = parts.hasCurves ? new Curves((name) => new CurveSums(name), !point.model.game) : undefined;
  await drawingFrom(random, () => {
    if (!batch) return runTrials(point, chunk, { cursor, random, outcomes, violations, curves, relay });
    tallyBlocks(point, batch, chunk, cursor, outcomes);
    if (!relay && violations.names.length === 0) return undefined;
    let trial = chunk.start;
    for (const outcome of batchOutcomes(point, batch, chunk)) {
      cursor[CURSOR.trial] = trial;
      relay?.(outcome, trial);
      violations.check(outcome, trial);
      trial++;
    }
    if (trial !== chunk.end) throw new RunError('batch.outcomes() must give as many outcomes as it is asked for');
    return undefined;
  });

  const series = curves?.summarise();
  const products = Object.keys(ratios).map((name, ratio) => [name, ratioSums[ratio]!.summarise()] as const);
  return {
    outcomes: outcomes.summarise(),
    ...(pairing?.summarise() ?? { differences: new Map() }),
    violations: violations.found,
    ...(products.length > 0 && { ratios: new Map(products) }),
    ...(series && { series }),
  };
}

function copyOf(value: OutcomeValue): OutcomeValue {
  return Array.isArray(value) ? [...value] : (value ?? null);
}
