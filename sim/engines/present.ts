// Asks a model what its reports should say of these results.
import {
  type MapSketch,
  type NotableTrial,
  type Presentation,
  presentationSchema,
} from '../core/documents/presentation.ts';
import type { PointResult } from '../core/documents/run.ts';
import { messageOf } from '../core/input/errors.ts';
import { violationsInTrials } from '../core/model/invariant.ts';
import type { AnyModel, Files } from '../core/model/model.ts';
import { outcomesOf, type PlaceMap, type WatchRule } from '../core/model/presentation.ts';
import { earlierVersionIn } from '../core/model/versions.ts';
import type { Params } from '../core/parameters/resolve.ts';
import { formatNumber } from '../core/text/numbers.ts';
import { drawGrid, shrinkGrid } from './path/maps/sketch.ts';

const MOST_DETAILED_POINTS = 4;
/** A larger sweep details only the points with the most items. */
const WORST_POINTS = 2;
const MOST_NOTED_POINTS = 10;
const MOST_MARKED_CELLS = 400;

/** `version` is the one that was played, which may have read the files otherwise than today's does. */
export function presentRun(model: AnyModel, results: PointResult[], files: Files, version: string): Presentation {
  try {
    return presentationSchema.parse(askModel(model, results, files, earlierVersionIn(model, version)));
  } catch (error) {
    return plainPresentation(error);
  }
}

/** A declaration that throws or hangs must not cost the run, so it leaves a warning and a plain report. */
export function plainPresentation(error: unknown): Presentation {
  return { fault: `the report is plain, as the model's headline, advice, map or watch failed: ${messageOf(error)}` };
}

function askModel(model: AnyModel, results: PointResult[], files: Files, earlier?: string): Presentation {
  const [first] = results as [PointResult];
  const details = detailedPoints(results).map((point) => {
    const { params } = results[point]!;
    const map = model.map?.(params, files, earlier);
    return { point, advice: model.advice?.(params, files) ?? {}, ...(map && { map: sketchOf(map) }) };
  });
  const notes = notesOf(model, results, files, earlier);
  const headline = results.length === 1 && first.trials > 0 && model.headline?.(first, first.params);
  const rules = (typeof model.watch === 'function' ? model.watch(first) : model.watch) ?? [];
  return {
    ...presentPoints(
      model,
      results.map(({ params }) => params),
    ),
    ...(headline && { headline }),
    ...(notes.length > 0 && { notes }),
    details,
    notable: [...firstViolation(results), ...rules.flatMap((rule) => trialFor(rule, results))],
  };
}

/** Where points differ, as in a sweep over levels, each of the first few has its own. */
function notesOf(model: AnyModel, results: PointResult[], files: Files, earlier?: string): string[] {
  const byPoint = results.slice(0, MOST_NOTED_POINTS).map(({ params }) => model.notes?.(params, files, earlier) ?? []);
  return [...new Map(byPoint.map((notes) => [notes.join('\n'), notes])).values()].flat();
}

/** What does not depend on any result. */
export function presentPoints(model: AnyModel, points: Params[]): Presentation {
  const outcomes = Object.assign({}, ...points.map((params) => outcomesOf(model, params)));
  return {
    outcomes: structuredClone(outcomes),
    ...(model.curves && { curves: model.curves }),
  };
}

/** The points that have tallies, those with the most items first. */
function talliedPoints(results: PointResult[]): number[] {
  const items = results.map(({ tallies = {} }) =>
    Object.values(tallies)
      .flatMap(Object.values)
      .reduce((sum, count) => sum + count, 0),
  );
  return [...results.keys()].filter((point) => items[point] > 0).sort((a, b) => items[b] - items[a]);
}

function detailedPoints(results: PointResult[]): number[] {
  return talliedPoints(results).slice(0, results.length > MOST_DETAILED_POINTS ? WORST_POINTS : undefined);
}

function sketchOf({ grid, patchCells = 1, marks = [] }: PlaceMap): MapSketch {
  const kept = marks.map(({ label, letter, cells }) => {
    return { label, letter, cells: cells.slice(0, MOST_MARKED_CELLS).map(({ x, y }) => ({ x, y })) };
  });
  return { width: grid.width, height: grid.height, rows: drawGrid(shrinkGrid(grid)), patchCells, marks: kept };
}

function firstViolation(results: PointResult[]): NotableTrial[] {
  const point = results.findIndex((result) => violationsInTrials(result).length > 0);
  if (point < 0) return [];
  const violation = violationsInTrials(results[point]!)[0]!;
  const when = violation.step === undefined ? '' : ` at step ${violation.step}`;
  return [{ point, trial: violation.firstTrial, reason: `violates "${violation.invariant}"${when}`, recorded: {} }];
}

function trialFor(rule: WatchRule, results: PointResult[]): NotableTrial[] {
  const [name, end, sign] = 'most' in rule ? ([rule.most, 'max', -1] as const) : ([rule.least, 'min', 1] as const);
  const candidates = results.flatMap((result, point) => {
    const [value, trial] = [result.metrics[name]?.[end], result.metrics[name]?.[`${end}Trial`]];
    const applies = typeof value === 'number' && trial !== undefined && (rule.when?.(result) ?? true);
    return applies ? [{ point, trial, value }] : [];
  });
  return candidates
    .sort((a, b) => sign * (a.value - b.value))
    .slice(0, 1)
    .map(({ point, trial, value }) => {
      return { point, trial, reason: rule.reason.replace('{}', formatNumber(value, 3)), recorded: { [name]: value } };
    });
}
