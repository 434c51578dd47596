// What a run, a checkpoint and a replay rely on a model for. Each law throws what it finds.
import { quote } from '../../sim/core/input/errors.ts';
import type { AnyModel, FlatOutcome } from '../../sim/core/model/model.ts';
import type { Params } from '../../sim/core/parameters/resolve.ts';
import { Columns } from '../../sim/core/stats/record/columns.ts';
import { flatOutcome } from '../../sim/core/stats/record/flat-outcome.ts';
import type { OutcomeSummary } from '../../sim/core/stats/summary/summary.ts';
import type { Game } from '../../sim/game/game.ts';
import { chunkComputer } from '../../sim/jobs/run/execute/compute-chunk.ts';
import type { Job } from '../../sim/jobs/run/execute/job.ts';
import { playTrial, preparePoint } from '../../sim/jobs/run/execute/point.ts';
import { resolvePoints } from '../../sim/jobs/run/plan/resolve-points.ts';
import { divergenceOf } from '../../sim/jobs/run/results/divergence.ts';
import { ensure, ensureEqual } from '../catalogue/ensure.ts';
import { ensureSplitAgrees, prepareRun, summaryOf } from './split-run.ts';

export interface Case {
  model: AnyModel;
  params: Params | undefined;
  seed: string;
  trials: number;
  /** Places in the run, from 1 to 100. */
  percents: number[];
}

const jobOf = ({ model, params, seed }: Case): Job => ({ ...resolvePoints(model, params), seed, rows: true });
const trialsOf = ({ trials, percents }: Case) => percents.map((percent) => Math.ceil((trials * percent) / 100) - 1);

async function runWhole(given: Case) {
  const { summaries, rows } = summaryOf(
    await chunkComputer(given.model, jobOf(given))({ start: 0, end: given.trials }),
  );
  return { summary: summaries[0]!, rows: rows[0] as FlatOutcome[] };
}

export async function splitsAgree(given: Case): Promise<void> {
  await ensureSplitAgrees(
    await prepareRun(given.model, { ...jobOf(given), rows: false }, given.trials),
    given.percents,
  );
}

export async function trialsReplay(given: Case): Promise<void> {
  const { rows } = await runWhole(given);
  for (const trial of trialsOf(given)) {
    const alone = flatOutcome(await playTrial(await preparePoint(given.model, jobOf(given), 0), trial));
    const asRow = Object.fromEntries(Object.entries(alone).map(([name, value]) => [name, value ?? null]));
    ensureEqual(`trial ${trial}, played alone`, asRow, rows[trial]);
  }
}

export async function invariantsHold(given: Case): Promise<void> {
  const [broken] = (await runWhole(given)).summary.violations;
  ensure(!broken, () => `trial ${broken![1].firstTrial} violates ${quote(broken![0])}`);
}

export async function tallyAgrees(given: Case): Promise<void> {
  const { summary, rows } = await runWhole(given);
  const oneByOne = new Columns();
  for (const [trial, row] of rows.entries()) oneByOne.addOutcome(row, trial);
  // A trial may say more of itself than is tallied, such as its cards.
  const tallied = new Map([...oneByOne.summarise()].filter(([name]) => summary.outcomes.has(name)));
  ensureEqual('tally() against outcomes()', totalsOf(summary.outcomes), totalsOf(tallied));
}

/** Without the trials at which values came up, which a tally does not know. */
function totalsOf(outcomes: Map<string, OutcomeSummary>): object {
  const totals = [...outcomes].flatMap(([name, summary]): [string, unknown][] => {
    if (!summary) return [];
    if ('labels' in summary) return [...summary.labels].map(([label, { count }]) => [`${name}.${label}`, count]);
    const { n, min, max, sum } = summary;
    return [[name, { n, min, max, sum: Number(sum.mantissa) * 2 ** sum.exponent }]];
  });
  return Object.fromEntries(totals);
}

/** It fails for a bot that changes the state while it thinks. */
export async function movesReplay(given: Case): Promise<void> {
  const game = given.model.game as Game;
  const { params, setup } = await preparePoint(given.model, jobOf(given), 0);
  for (const bot of Object.keys(game.bots)) {
    for (const trial of trialsOf(given)) {
      const divergence = await divergenceOf(game, { params: { ...params, bot }, setup, seed: given.seed, trial });
      ensure(!divergence, () => `when trial ${trial} was played again, ${divergence}`);
    }
  }
}
