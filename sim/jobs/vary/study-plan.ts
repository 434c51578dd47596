import { InputError } from '../../core/input/errors.ts';
import { blaming, OptionError } from '../../core/input/option-error.ts';
import { Written } from '../../core/input/written.ts';
import { listParameters, type Parameter, valueAt } from '../../core/parameters/list.ts';
import { findParameter, type Params, pointMaker } from '../../core/parameters/resolve.ts';
import type { Job } from '../run/execute/job.ts';
import type { RunOptions } from '../run/options.ts';
import { loadModel } from '../run/plan/load-model.ts';
import { checkResumable, makePlan, type Plan, patienceOf } from '../run/plan/plan.ts';
import { planPoints } from '../run/plan/plan-points.ts';
import type { Sweep } from '../run/plan/sweep.ts';
import type { Range } from './document.ts';
import type { StudyOptions } from './options.ts';
import { middleOf, readRange, valueIn } from './range.ts';

export type { StudyOptions };

const MOST_VARIED = 32;
const MOST_CORNERS = 256;

/** The plan of a run in the middle of the ranges, with the files of every point. */
export interface StudyPlan extends Plan {
  ranges: Range[];
  study: NonNullable<Job['study']>;
  paramsAt(values: unknown[]): Params;
}

export async function planStudy({ vary, ...options }: StudyOptions & RunOptions): Promise<StudyPlan> {
  if (!options.model) throw new InputError("a study needs a model, as in { model: 'rpg' }");
  const given = readRanges(listParameters((await loadModel(options.model, patienceOf(options))).model), vary);
  return planRanges(given, options).catch((error) => {
    // The ends of the ranges are checked as the points of a sweep.
    throw error instanceof OptionError ? new OptionError(error.option.replace(/^sweep/, 'vary'), error.message) : error;
  });
}

function readRanges(known: Parameter[], vary: Sweep = {}): Range[] {
  const ranges = Object.entries(vary).map(([name, range]) =>
    blaming(`vary.${name}`, () => readRange(findParameter(known, name), range)),
  );
  const twice = ranges.find((range, index) => ranges.findIndex((it) => it.parameter === range.parameter) < index);
  if (twice) throw new OptionError('vary', `${twice.parameter} is varied twice`);
  if (ranges.length === 0) throw new OptionError('vary', 'name a parameter to vary, as in --vary speed=40..200');
  if (ranges.length > MOST_VARIED) throw new OptionError('vary', `at most ${MOST_VARIED} parameters can be varied`);
  return ranges;
}

/** The model is shown the ends of each range and their corners, so that what it refuses is found before the work. */
async function planRanges(given: Range[], options: RunOptions): Promise<StudyPlan> {
  const plan = await makePlan({ ...options, sweep: sweepOver(given, []) });
  const resolve = (spread: Range[]) => planPoints(plan, { ...options, sweep: sweepOver(given, spread) });
  const ranges: Range[] = [];
  const seen = [plan, ...(countCorners(given) <= MOST_CORNERS ? [await resolve(given)] : [])];
  for (const range of given) {
    const resolved = await resolve([range]);
    await checkResumable(plan, resolved, options.checkpoint);
    seen.push(resolved);
    // As they were resolved, since the paths of an experiment file have gained its folder.
    ranges.push(
      range.choices ? { ...range, choices: resolved.points.map((it) => valueAt(it, range.parameter)) } : range,
    );
  }
  const files = Object.fromEntries(seen.flatMap((it) => Object.entries(it.files)));
  const ambiguous = [...new Set(seen.flatMap((it) => it.ambiguous ?? []))];
  const settings = plan.changed.map((name): [string, unknown] => [name, valueAt(plan.points[0], name)]);
  const study = { settings, varied: plan.swept };
  return {
    ...plan,
    files,
    ambiguous: ambiguous.length > 0 ? ambiguous : undefined,
    ranges,
    study,
    paramsAt: pointMaker(plan.model, study, files),
  };
}

const extremesOf = ({ choices, from, to }: Range): unknown[] => choices ?? [from, to];
const countCorners = (ranges: Range[]): number => ranges.reduce((count, it) => count * extremesOf(it).length, 1);

/** The extremes of the ranges in `spread`, and the middle of the others. */
function sweepOver(ranges: Range[], spread: Range[]): Sweep {
  return Object.fromEntries(
    ranges.map((range) => {
      const values = spread.includes(range) ? extremesOf(range) : [valueIn(range, middleOf(range))];
      // Text that was read once must not be read again, as a range or a null.
      return [range.parameter, values.map((value) => (typeof value === 'string' ? new Written(value) : value))];
    }),
  );
}
