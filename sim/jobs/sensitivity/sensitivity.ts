import { z } from 'zod';
import { OptionError } from '../../core/input/option-error.ts';
import { ROUNDING_NOISE } from '../../core/stats/estimate/sample.ts';
import { emptySummary, mergeSummaries } from '../../core/stats/summary/summary.ts';
import { totalOf } from '../../core/sums.ts';
import { formatNumber } from '../../core/text/numbers.ts';
import { describeEnvironment } from '../../host/installation.ts';
import { refuseCheckpoint } from '../../stored/checkpoint.ts';
import type { Sample, Visit } from '../run/execute/job.ts';
import type { Witness } from '../run/execute/repeat-check.ts';
import { jobOf } from '../run/execute/start-executor.ts';
import { describeMetric } from '../run/results/metrics.ts';
import { DOES_NOT_REPEAT } from '../run/results/unearned.ts';
import { canLookBeyond, findTails } from '../run/tails/look-beyond.ts';
import { effortOf, Interrupted, Lab } from '../vary/lab.ts';
import { checkNames, describeMetrics, isShare } from '../vary/metric-names.ts';
import type { SensitivityOptions } from '../vary/options.ts';
import { middleOf, namedValues, valuesAt } from '../vary/range.ts';
import { planStudy, type StudyPlan } from '../vary/study-plan.ts';
import { ANY_MAY_MATTER, type SensitivityDocument } from './document.ts';
import { addRow, type Design, designFor, emptySums, estimateIndices, REPLICATES, rowMaker } from './indices.ts';

const PILOT_TRIALS = 32;
/** Values that are expected fewer `times` than this are in doubt if they would add this `share` to the variance. */
const UNSEEN = { times: 10, share: 1 / 4 };
const MOST_TRIALS = 1e10;
const MOST_TRIALS_AT_ONCE = 2 ** 13;

const stateSchema = z.object({
  /** `centre` is taken from every value, so that a small spread around a large mean keeps its digits. */
  pilot: z.object({ centre: z.number(), share: z.boolean() }).optional(),
  rows: z.int().nonnegative(),
  repeats: z.int(),
  replicates: z.array(z.array(z.number())).length(REPLICATES),
});
type State = z.output<typeof stateSchema>;

export async function sensitivity(options: SensitivityOptions): Promise<SensitivityDocument> {
  const { metric, ...shared } = options;
  if (typeof metric !== 'string' || !metric) throw new OptionError('metric', 'name the metric, as in --metric won');
  const plan = await planStudy(shared);
  if (plan.trials > MOST_TRIALS) throw new OptionError('trials', 'trials must be at most 1e10');
  const design = designFor(plan.ranges.length, options.trials === undefined ? undefined : plan.trials, PILOT_TRIALS);
  const replicates = Array.from({ length: REPLICATES }, () => emptySums(plan.ranges.length));
  const blank: State = { rows: 0, repeats: design.repeats, replicates };

  return Lab.during(
    plan,
    options,
    {
      study: 'sensitivity',
      question: metric,
      schema: stateSchema,
      blank,
      witnessesIn: (state, seed) => pilotWitness(plan, metric, state, seed),
    },
    async (lab) => {
      const { state } = lab;
      if (state.rows > design.rows || state.repeats !== design.repeats)
        throw refuseCheckpoint(options.checkpoint!, 'was made for a number of trials from which this one cannot go on');
      let isFinished = false;
      try {
        state.pilot ??= await pilot(lab, plan, metric);
        await playRows(lab, plan, design, options);
        await lab.checkRepeats();
        isFinished = true;
      } catch (error) {
        if (!(error instanceof Interrupted)) throw error;
      }
      const points = state.rows * design.pointsInRow;
      const indices = estimateIndices(state.replicates, plan.swept, plan.confidence);
      const study = lab.describe(points * design.repeats + (state.pilot ? PILOT_TRIALS : 0), !isFinished);
      const document: SensitivityDocument = {
        format: 1,
        kind: 'sensitivity',
        ...study,
        metric,
        share: state.pilot?.share ?? false,
        params: plan.points[0]!,
        points,
        ...indices,
        ...(study.repeatable === false && { doubt: DOES_NOT_REPEAT }),
        mean: indices.mean === null ? null : indices.mean + state.pilot!.centre,
        environment: describeEnvironment(),
      };
      const doubt = isFinished && !document.doubt && (await doubtOfTails(plan, document));
      return { ...document, ...(doubt && { doubt }), ...(options.signal?.aborted && { partial: true }) };
    },
  );
}

/** Looks for rare, large values in the middle of the ranges and at both ends. */
async function doubtOfTails(plan: StudyPlan, document: SensitivityDocument): Promise<string | undefined> {
  const { metric, mean, variance, trials, seed } = document;
  if (mean === null || variance === null || !canLookBeyond(plan)) return undefined;
  const positions = [plan.ranges.map(middleOf), plan.ranges.map(({ from }) => from), plan.ranges.map(({ to }) => to)];
  const points = positions.map((position) => plan.paramsAt(valuesAt(plan.ranges, position)));
  const watched = { name: metric, isChange: false, n: trials, mean, min: mean, max: mean, deviation: variance ** 0.5 };
  const job = { ...jobOf(plan, seed, false), points };
  const found = await findTails(plan, job, [[watched], [watched], [watched]], effortOf(document)).catch(() => []);
  const unseen = found.flatMap((it) => it.unseen.flat()).sort((a, b) => (b.value - mean) ** 2 - (a.value - mean) ** 2);
  let expected = 0;
  const rarest = unseen.filter(({ probability }) => {
    expected += (probability * trials) / points.length;
    return expected < UNSEEN.times;
  });
  const added = totalOf(rarest, ({ value, probability }) => (probability * (value - mean) ** 2) / points.length);
  if (added <= UNSEEN.share * variance + (ROUNDING_NOISE * mean) ** 2) return undefined;
  return `rare values of ${metric}, such as ${formatNumber(rarest[0]!.value)}, hold much of its variance and are too rare for these trials to weigh, ${ANY_MAY_MATTER}`;
}

/** A few trials in the middle of the ranges, which show whether there is such a metric. */
async function pilot(lab: Lab<State>, plan: StudyPlan, metric: string): Promise<State['pilot']> {
  const values = valuesAt(plan.ranges, plan.ranges.map(middleOf));
  const summary = emptySummary();
  const visitsIn = (start: number, end: number) => [{ values, seed: lab.seed, start, end }];
  await lab.play({ size: PILOT_TRIALS, mostAtOnce: PILOT_TRIALS, visitsIn }, (_, { summaries }) =>
    mergeSummaries([summary], summaries),
  );
  lab.noteViolations(summary, visitsIn(0, PILOT_TRIALS)[0]!);
  const [sources] = checkNames(
    plan,
    [{ values, summary, trials: PILOT_TRIALS }],
    [{ metric, option: 'metric' }],
    false,
  );
  const source = sources!.get(metric)!;
  if (source.kind === 'ratio' || source.kind === 'statistic')
    throw new OptionError('metric', `${metric} has no value in a single trial, so it has no variance to share out`);
  const described = describeMetric(source, plan.confidence);
  return { centre: described.mean ?? 0, share: isShare(plan, metric, described) };
}

/** The rows are kept only as sums, so the pilot's mean is all that the state says of particular trials. */
function pilotWitness(plan: StudyPlan, metric: string, { pilot }: State, seed: string): Witness[] {
  if (!pilot) return [];
  const [values, range] = [valuesAt(plan.ranges, plan.ranges.map(middleOf)), { start: 0, end: PILOT_TRIALS }];
  const differenceIn: Witness['differenceIn'] = ({ summaries: [summary] }) => {
    const now = describeMetrics(plan, { values, trials: PILOT_TRIALS, summary: summary! }, [metric])[metric];
    return (now?.mean ?? 0) === pilot.centre ? undefined : `another mean of ${metric}`;
  };
  return [{ chunk: { ...range, visits: [{ ...range, values, seed }] }, differenceIn }];
}

async function playRows(lab: Lab<State>, plan: StudyPlan, design: Design, options: SensitivityOptions): Promise<void> {
  const { state } = lab;
  const { metric, onProgress } = options;
  const rowAt = rowMaker(plan, design, lab.seed);
  const first = state.rows;
  const trialsInRow = design.pointsInRow * design.repeats;
  const work = {
    size: design.rows - first,
    mostAtOnce: MOST_TRIALS_AT_ONCE / trialsInRow,
    visitsIn: (start: number, end: number) =>
      Array.from({ length: end - start }, (_, row) => rowAt(first + start + row)).flat(),
    sampled: metric,
  };

  function centred({ values, broken }: Sample, visit: Visit): number[] {
    if (broken) lab.noteBreach(broken, visit);
    if (!values.includes(null)) return values.map((value) => value! - state.pilot!.centre);
    const where = JSON.stringify(namedValues(plan.ranges, visit.values));
    throw new OptionError(
      'metric',
      `${metric} has no value in some trials, as at ${where}; choose a metric that every trial observes`,
    );
  }

  await lab.play(work, (visits, { samples = [] }) => {
    const values = samples.map((sample, index) => centred(sample, visits[index]!));
    for (let start = 0; start < values.length; start += design.pointsInRow) {
      addRow(state.replicates[state.rows++ % REPLICATES]!, values.slice(start, start + design.pointsInRow));
    }
    onProgress?.({ done: state.rows * trialsInRow, total: design.rows * trialsInRow });
  });
}
