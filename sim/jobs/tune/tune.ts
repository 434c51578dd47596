import { blaming, OptionError } from '../../core/input/option-error.ts';
import { describeEnvironment } from '../../host/installation.ts';
import { DOES_NOT_REPEAT } from '../run/results/unearned.ts';
import { fittedOutcome } from '../run/stop/expectations.ts';
import { listWanted, type WantedMetric } from '../run/stop/wanted-metrics.ts';
import { effortOf, Interrupted, Lab } from '../vary/lab.ts';
import { checkNames, doubtsOfUnseen } from '../vary/metric-names.ts';
import type { TuneOptions } from '../vary/options.ts';
import { middleOf } from '../vary/range.ts';
import { planStudy } from '../vary/study-plan.ts';
import { describeSearch } from './describe.ts';
import type { TuneDocument } from './document.ts';
import { parseGoal, parseTolerance } from './goal.ts';
import { Search } from './search.ts';
import { doubtsOfTails, trialsForTails } from './tails.ts';
import { everyTally, fulfil, type Request, type Tallies, talliesSchema, tallyOf, witnessesOf } from './tallies.ts';
import { findVerdict } from './verdict.ts';

/** The budget where none is given, as a multiple of the trials of a run. */
const USUAL_RUNS = 100;
/** Only for the progress bar. */
const LIKELY_TRIALS = { value: 50_000, extreme: 200_000, growth: 1.2 };

export async function tune(options: TuneOptions): Promise<TuneDocument> {
  const { goal: goalText, targetError, ...shared } = options;
  const goal = blaming('goal', () => parseGoal(goalText));
  const tolerance = blaming('targetError', () => parseTolerance(goal, targetError));
  const plan = await planStudy(shared);
  const unjudged = plan.expectations.findIndex(({ metric }) => plan.model.exact && fittedOutcome(metric));
  if (unjudged >= 0)
    throw new OptionError(`expect.${unjudged}`, 'a fit has no interval to steer by; check it with run');
  const budget = options.trials === undefined ? USUAL_RUNS * plan.trials : plan.trials;
  const wanted: WantedMetric[] = [
    ...listWanted(plan),
    { metric: goal.metric, option: 'goal', amount: typeof goal.aim === 'number' ? goal.aim : 0 },
    { metric: goal.metric, option: 'targetError', amount: tolerance ?? 0 },
  ];
  const names = [...new Set(wanted.map(({ metric }) => metric))];
  const judged = [...new Set([goal, ...plan.expectations].map(({ metric }) => metric))];
  const likely = typeof goal.aim === 'number' ? LIKELY_TRIALS.value : LIKELY_TRIALS.extreme;

  return Lab.during(
    plan,
    options,
    {
      study: 'tune',
      question: [names, plan.ratios],
      schema: talliesSchema,
      blank: {},
      witnessesIn: (tallies) => witnessesOf(tallies, plan),
    },
    async (lab: Lab<Tallies>) => {
      let [underWay, areNamesKnown] = [0, false];
      const search = new Search({ ...plan, goal, budget, seed: lab.seed }, plan.ranges.map(middleOf), measure);
      search.tolerance = tolerance ?? Number.NaN;
      search.trialsForTails = (reading) =>
        trialsForTails(plan, reading, judged, effortOf(lab.describe(search.spent, true)));

      function onPlayed(trials: number): void {
        underWay = trials;
        const done = search.spent + trials;
        options.onProgress?.({
          done,
          total: Math.min(budget, Math.max(likely, Math.ceil(done * LIKELY_TRIALS.growth))),
        });
      }

      async function measure(requests: Request[]) {
        // A misspelt name need not wait for all of the first generation.
        for (const first of areNamesKnown ? [] : [requests.slice(0, 4), requests]) {
          await fulfil(lab, plan, first, { wanted: names, onPlayed });
          checkNames(
            plan,
            first.map((it) => tallyOf(lab.state, it)),
            wanted,
            first !== requests,
          );
        }
        areNamesKnown = true;
        const findings = await fulfil(lab, plan, requests, { wanted: names, onPlayed });
        underWay = 0;
        return findings;
      }

      const verdict = await findVerdict(search)
        .then((found) => lab.checkRepeats().then(() => found))
        .catch((error) => (error instanceof Interrupted ? undefined : Promise.reject(error)));
      const document: TuneDocument = {
        format: 1,
        kind: 'tune',
        ...lab.describe(search.spent + underWay, !verdict),
        ...(await describeSearch(plan, search, lab.state, verdict ?? { status: 'outOfBudget', confirmed: [] })),
        ...(Object.keys(plan.ratios).length > 0 && { ratios: plan.ratios }),
        environment: describeEnvironment(),
      };
      if (document.repeatable === false) {
        for (const { estimate } of [document, ...document.confirmed]) estimate.doubt = DOES_NOT_REPEAT;
        return withDoubts(document, new Map(names.map((name) => [name, DOES_NOT_REPEAT])));
      }
      const doubts = doubtsOfUnseen(plan, everyTally(lab.state), names);
      if (doubts.size > 0 || document.partial) return withDoubts(document, doubts);
      const effort = effortOf(document);
      const tails = await doubtsOfTails(plan, document, search, { tallies: lab.state, names: judged, effort });
      if (options.signal?.aborted) return { ...document, partial: true, status: 'outOfBudget' };
      return withDoubts(document, tails);
    },
  );
}

/** A search that steered by metrics in doubt has shown nothing. `doubts` are by metric. */
function withDoubts(document: TuneDocument, doubts: Map<string, string>): TuneDocument {
  if (doubts.size === 0) return document;
  for (const expectation of document.confirmed.flatMap(({ expectations }) => expectations)) {
    const doubt = doubts.get(expectation.metric);
    if (doubt) Object.assign(expectation, { verdict: 'inconclusive', doubt });
  }
  const { reason, fits, ...rest } = document;
  return document.partial
    ? document
    : { ...rest, status: 'inconclusive', doubt: [...new Set(doubts.values())].join(' ') };
}
