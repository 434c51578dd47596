// A tournament is a run of the game under a layer whose trial is one deal, in every seating of every pairing.
import type { RunDocument } from '../../core/documents/run.ts';
import { InputError, quote } from '../../core/input/errors.ts';
import { blaming, OptionError } from '../../core/input/option-error.ts';
import { widener } from '../../core/stats/estimate/intervals.ts';
import { checkBot } from '../../game/bots.ts';
import { type Game, playersOf } from '../../game/game.ts';
import { DEAL, type Field, MOST_BOTS, MOST_SEATS, pairsOf, seated, seatingsOf } from '../../game/layers.ts';
import { sendErrand } from '../run/errands.ts';
import { jobOf } from '../run/execute/start-executor.ts';
import { TrialError } from '../run/execute/trial-error.ts';
import { Keeper } from '../run/keep/keeper.ts';
import { doubtOfLayer, gameWithPayoffs, underLayer } from '../run/layer.ts';
import { MOST_TRIALS, makePlan, type Plan } from '../run/plan/plan.ts';
import type { Evidence } from '../run/results/metrics.ts';
import { describeResults } from '../run/results/results.ts';
import { runPlan } from '../run/run.ts';
import { parseTarget, type Target } from '../run/stop/targets.ts';
import type { TournamentDocument } from './document.ts';
import type { TournamentOptions } from './options.ts';
import { findCycles, rate } from './ratings.ts';

const DEFAULT_DEALS = 1000;
/** In characters, for all the films of a document. */
const MOST_PACKED = 1_600_000;

export async function tournament(options: TournamentOptions, { film = true } = {}): Promise<TournamentDocument> {
  if (!options.model) throw new InputError("tournament() needs a game, as in tournament({ model: 'pig.ts' })");
  const runOptions = { ...options, targetError: undefined };
  const plan = await makePlan(runOptions);
  const field = fieldOf(plan, options);
  const targets = targetsOf(options, field);
  const trials = options.trials !== undefined ? plan.trials : targets.length > 0 ? MOST_TRIALS : DEFAULT_DEALS;
  // A run looks for a bot that changes the game only among those that its parameters seat.
  const own = field.bots.filter((bot) => Object.hasOwn((plan.model.game as Game).bots, bot));
  await sendErrand(plan, 'vet', {
    ...jobOf(plan, 'vet', false),
    points: own.map((bot) => ({ ...plan.points[0], bot })),
  });
  const deals = underLayer({ ...plan, targets, trials }, { name: 'tournament', ...field });
  try {
    return await Keeper.during(deals, runOptions, async (keeper) => {
      const run = await runPlan(deals, runOptions, keeper);
      const document = describe(run, plan, field);
      for (const violation of run.partial ? [] : document.violations) {
        const found = await findSeating(plan, field, run.seed, violation.firstTrial, violation.invariant);
        if (found) violation.seats = found.seats;
      }
      if (film && !run.partial) await addReplays(document, plan);
      return document;
    });
  } catch (error) {
    const found = error instanceof TrialError && (await findSeating(plan, field, error.seed, error.trial));
    if (!found) throw error;
    const settings = seated(found.seats);
    const message = error.message.replace(/^.*? failed: /, '');
    const resolved = { ...plan, points: [{ ...plan.points[0], ...settings }], swept: Object.keys(settings) };
    throw new TrialError({ point: 0, trial: error.trial, message, frames: [...error.frames] }, error.seed, resolved);
  }
}

function fieldOf({ model, points: [params], changed }: Plan, options: TournamentOptions): Field {
  const game = gameWithPayoffs(model, 'a tournament', 'model');
  const seating = changed.find((name) => name === 'bot' || name === 'seats');
  if (seating)
    throw new OptionError(`params.${seating}`, `a tournament sets ${seating} itself; name its bots in --bots`);
  const players = playersOf(game, params);
  if (players > MOST_SEATS)
    throw new OptionError(
      'params',
      `a tournament plays every seating, so it takes up to ${MOST_SEATS} players, not ${players}`,
    );
  return { players, bots: blaming('bots', () => readBots(game, params!, options.bots ?? Object.keys(game.bots))) };
}

function readBots(game: Game, params: Record<string, unknown>, given: string | readonly string[]): string[] {
  const bots = [given].flat().flatMap((text) =>
    String(text)
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean),
  );
  for (const [index, bot] of bots.entries()) {
    checkBot(game, bot, params);
    if (bots.indexOf(bot) < index)
      throw new InputError(
        `the bot ${quote(bot)} is named twice. To see it play itself, use run with --set bot=${bot}`,
      );
  }
  if (bots.length >= 2 && bots.length <= MOST_BOTS) return bots;
  throw new InputError(`a tournament takes 2 to ${MOST_BOTS} bots, as in --bots mcts,random, not ${bots.length}`);
}

/** `score` stands for every matchup, and `rating` for every rating. */
function targetsOf({ targetError = {} }: TournamentOptions, { bots }: Field): Target[] {
  const named = typeof targetError === 'object' ? targetError : { score: targetError };
  return Object.entries(named).map(([metric, given]) => {
    const option = named === targetError ? `targetError.${metric}` : 'targetError';
    const target = blaming(option, () => parseTarget(metric, given));
    if (metric === 'score' && target.halfWidth >= 1)
      throw new OptionError(option, `a score is a share from 0 to 1. Did you mean ${given}%, or rating=${given}?`);
    function errorOf(evidence: Evidence): number {
      const { metrics } = describeResults(evidence)[0]!;
      const estimates =
        metric === 'rating'
          ? rate(bots, metrics, evidence.confidence).map((it) => ({ ...it, mean: it.rating }))
          : pairsOf(bots).map((pair) => metrics[DEAL.matchup(...pair)]!);
      return Math.max(...estimates.flatMap(({ mean, low, high }) => [mean! - low!, high! - mean!]));
    }
    return metric === 'score' || metric === 'rating' ? { ...target, errorOf } : target;
  });
}

function describe(run: RunDocument, plan: Plan, { bots, players }: Field): TournamentDocument {
  const { results, swept, method, convergence, best, presentation, ...common } = run;
  const { params, trials, metrics, violations } = results[0]!;
  const doubt = doubtOfLayer(run, plan, 0);
  const scoreOf = (name: string) => {
    const { mean, low, high } = metrics[name]!;
    return { mean, low, high, ...(doubt && { doubt }) };
  };
  /** Judges `count` scores against an even share, all at once. */
  const judging = (count: number, even: number) => (name: string) => {
    const score = scoreOf(name);
    const [low, high] = widener(count, run.confidence)({ ...score, n: trials });
    return { score, significant: low > even || high < even };
  };
  const rated = trials > 0 ? rate(bots, metrics, run.confidence).sort((a, b) => b.rating - a.rating) : [];
  const ranked = rated.map(({ bot }) => bot);
  const pairs = trials > 0 ? pairsOf(bots) : [];
  const judgeMatchup = (one: string, other: string) => judging(pairs.length, 0.5)(DEAL.matchup(one, other));
  const beats = (one: string, other: string) =>
    one !== other && metrics[DEAL.matchup(one, other)]!.mean! > 0.5 && judgeMatchup(one, other).significant;
  // Two seats are one question.
  const judgeSeat = judging(players > 2 ? players : 1, 1 / players);
  return {
    ...common,
    kind: 'tournament',
    ...{ params, bots, players, trials, ...(doubt && { doubt }), cutOff: metrics.cutOff?.mean ?? 0 },
    ratings: rated.map(({ bot, tied, ...estimate }) => ({
      bot,
      ...estimate,
      ...(trials < 2 && { low: null, high: null }),
      score: scoreOf(DEAL.score(bot)),
      tied: ranked.filter((other) => other !== bot && (doubt || tied.includes(other))),
    })),
    matchups: pairs.map((pair) => ({ bots: pair, ...judgeMatchup(...pair) })),
    seats: Array.from({ length: trials > 0 && players > 1 ? players : 0 }, (_, seat) => ({
      seat,
      ...judgeSeat(DEAL.seat(seat)),
    })),
    cycles: findCycles(ranked, beats),
    violations,
    targets: run.targets.map((target) => ({ ...target, reached: target.reached && !doubt })),
    expectations: run.expectations.map((it) => (doubt ? { ...it, verdict: 'inconclusive', doubt } : it)),
  };
}

/** The first play of a deal that breaks the invariant, or without one, that fails. It is a trial of a plain run. */
async function findSeating(plan: Plan, { bots, players }: Field, seed: string, deal: number, invariant?: string) {
  for (const seats of pairsOf(bots).flatMap((pair) => seatingsOf(pair, players))) {
    if (plan.signal?.aborted) break;
    const job = { ...jobOf(plan, seed, false), points: [{ ...plan.points[0], ...seated(seats) }] };
    const played = await sendErrand(plan, 'play', job, 0, deal).catch(() => undefined);
    const hasFailed = !played || 'fault' in played;
    if (invariant === undefined ? hasFailed : !hasFailed && played.violations.includes(invariant)) return { seats };
  }
  return undefined;
}

/** A film is an extra, so one that fails or does not fit leaves only the seats, from which a command can make it. */
async function addReplays(document: TournamentDocument, plan: Plan): Promise<void> {
  let room = MOST_PACKED;
  for (const matchup of document.matchups) {
    const seats = seatingsOf(matchup.bots, document.players)[0]!;
    const { seed, files, modelVersion } = document;
    const play = { kind: 'replay', seed, files, modelVersion, point: 0, trial: 0, outcome: {} };
    const params = { ...document.params, ...seated(seats) };
    const isWanted = room > 0 && document.repeatable !== false && !plan.signal?.aborted;
    const shot = isWanted ? sendErrand(plan, 'film', { ...play, params } as never) : undefined;
    const film = (await shot?.catch(() => undefined))?.takes[0]?.film;
    room -= film?.packed.length ?? 0;
    matchup.replay = { seats, ...(film && room >= 0 && { film }) };
  }
}
