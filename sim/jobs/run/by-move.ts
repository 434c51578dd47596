// `--by move`: a second run, under the `moves` layer, and from it what each kind of move is worth.
import type { Metric, MoveResult, PointResult, RunDocument } from '../../core/documents/run.ts';
import { messageOf, quote, RunError } from '../../core/input/errors.ts';
import { OptionError } from '../../core/input/option-error.ts';
import { estimateBoundedMean } from '../../core/stats/estimate/assess.ts';
import { estimateProportion, UNKNOWN, widener } from '../../core/stats/estimate/intervals.ts';
import { toDyadic, ZERO } from '../../core/stats/summary/dyadic.ts';
import type { Game } from '../../game/game.ts';
import { EFFECT } from '../../game/layers.ts';
import { TrialError } from './execute/trial-error.ts';
import { doubtOfLayer, gameWithPayoffs, underLayer } from './layer.ts';
import type { RunOptions } from './options.ts';
import type { Plan } from './plan/plan.ts';

/**
 * A move that is best on average may still be wrong in many positions, as rolling is in Pig. So a verdict also needs it
 * to be shown on one side in this share of the comparisons that made any difference. "Never" claims the more.
 */
const LEAST_ONE_SIDED = { better: 2 / 3, worse: 0.9 };

const ADVICE = '`shufflekit props` looks for the shortest such play';

/** The effect of each is an outcome, of which a run has up to 1,000. */
const MOST_KINDS = 990;
/** Enough for the whole search for rare outcomes. */
const MOST_RANDOM_PLAYS = 10_000;
const tooManyKinds = () =>
  new RunError(`by move compares up to ${MOST_KINDS} kinds of move. Group them, as in kind: (move) => move.type`);

type Sample = (plan: Plan, options: RunOptions, isFilmed?: boolean) => Promise<RunDocument>;

export async function runByMove(plan: Plan, options: RunOptions, sample: Sample): Promise<RunDocument> {
  const { by, exact, onProgress, onNotice, signal } = options;
  if (by !== 'move') throw new OptionError('by', `by takes only "move", not ${quote(String(by))}`);
  if (exact) throw new OptionError('by', 'by move samples plays, so it cannot go with exact');
  gameWithPayoffs(plan.model, 'by move', 'by');
  const half =
    (past: number): RunOptions['onProgress'] =>
    ({ done, total }) =>
      onProgress?.({ done: Math.floor((past * total + done) / 2), total });
  const run = await sample(plan, { ...options, onProgress: half(0) });
  if (run.partial) return run;

  const asked = { trials: run.results[0]!.trials, targets: [], expectations: [], metrics: [], best: undefined };
  const probing = { model: options.model, seed: run.seed, signal, onNotice, onProgress: half(1) };
  const probes = await sample(underLayer({ ...plan, ...asked }, { name: 'moves' }), probing, false).catch(explain);
  run.timing.wallSeconds += probes.timing.wallSeconds;
  // Forced plays cannot be tilted towards a jackpot, but random ones can, and they too make the moves that a bot shuns.
  const points = plan.points.map((params) => ({ ...params, bot: 'random', seats: undefined }));
  const blind = { ...plan, ...asked, points, trials: Math.min(asked.trials, MOST_RANDOM_PLAYS) };
  const isBlind = plan.points.every(({ bot, seats }) => bot === 'random' && !seats);
  const wide =
    isBlind || probes.partial ? run : await sample(blind, { ...probing, onProgress: undefined }, false).catch(explain);
  if (probes.partial || wide.partial) return { ...run, partial: true };
  for (const [point, probed] of probes.results.entries()) {
    if (Object.keys(probed.tallies?.offered ?? {}).length > MOST_KINDS) throw tooManyKinds();
    const breach = probed.violations[0] && `Plays violate ${quote(probed.violations[0].invariant)}; ${ADVICE}.`;
    const own = run.results[point]!;
    const payoffs = payoffsIn(own);
    const doubt =
      breach ?? doubtOfLayer(probes, plan, point) ?? doubtOfPayoffs(payoffs, payoffsIn(wide.results[point]!));
    own.moves = describeMoves(probed, payoffs, doubt, run.confidence);
    if (isOverruled(own.moves, plan.model.game as Game, own.params)) for (const move of own.moves) delete move.verdict;
  }
  return run;
}

/**
 * A forced move is any of its kind, such as an attack on a random target. Where bots that search mostly take a kind that
 * loses when forced, its worth lies in the choice within it, and the forced moves misjudge the game.
 */
function isOverruled(moves: MoveResult[], { bots, kind }: Game, { bot, seats }: PointResult['params']): boolean {
  const doAllSearch = [seats ?? bot].flat().every((name) => !Object.hasOwn(bots, String(name)));
  return !!kind && doAllSearch && moves.some((it) => it.effect.high! < 0 && 2 * it.taken > it.offered);
}

function explain(error: unknown): never {
  if (/limit of 1,000 outcomes|distinct strings/.test(messageOf(error))) throw tooManyKinds();
  if (!(error instanceof TrialError)) throw error;
  throw new RunError(`in the plays of by move, ${error.message}`, [...error.frames, ADVICE]);
}

const payoffsIn = ({ metrics }: PointResult): Metric[] =>
  Object.entries(metrics).flatMap(([name, it]) => (/^payoff\.\d+$/.test(name) ? it : []));

/** Effects are differences of payoffs: of the run's own, and of any rare ones past those that random plays can reach. */
function doubtOfPayoffs(own: Metric[], wide: Metric[]): string | undefined {
  const isPast = (value: number) => own.every(({ max }) => value > max!) || own.every(({ min }) => value < min!);
  const doubted = own.find(({ doubt }) => doubt) ?? wide.find(({ tail }) => tail && isPast(tail.value));
  return doubted && `It rests on a payoff that is in doubt. ${doubted.doubt}`;
}

/**
 * Most forced moves change nothing, so a few decide an effect, and Student's interval is in doubt or has no width. One
 * that allows for an unseen gain or loss of the whole span of the payoffs is sound, if that span is known: because it
 * is declared, or because no forced move went past the run's own payoffs.
 */
function effectOf(metric: Metric | undefined, payoffs: Metric[], confidence: number): MoveResult['effect'] {
  if (!metric) return UNKNOWN;
  const { n, mean, low, high, doubt, min, max, standardDeviation: deviation = 0 } = metric;
  const span = Math.max(0, ...payoffs.map(({ bounds, min, max }) => (bounds?.[1] ?? max!) - (bounds?.[0] ?? min!)));
  const isThin = doubt ? doubt.startsWith('A few extreme') || payoffs.every(({ bounds }) => bounds) : low === high;
  if (!isThin || span < Math.max(-min!, max!)) return { n, mean, low, high, ...(doubt && { doubt }) };
  const centred = { n, sum: ZERO, sumOfSquares: toDyadic(deviation * deviation * (n - 1)) };
  const margins = estimateBoundedMean(centred, [-span - mean!, span - mean!], confidence);
  return { n, mean, low: mean! + margins.low!, high: mean! + margins.high! };
}

function describeMoves(
  probed: PointResult,
  payoffs: Metric[],
  doubt: string | undefined,
  confidence: number,
): MoveResult[] {
  const lists = new Map(Object.entries(probed.tallies ?? {}).map(([list, of]) => [list, new Map(Object.entries(of))]));
  const countOf = (list: string, move: string) => lists.get(list)?.get(move) ?? 0;
  const moves = Array.from(
    lists.get('offered') ?? [],
    ([move, offered]): MoveResult => ({
      move,
      offered,
      taken: countOf('taken', move),
      effect: { ...effectOf(probed.metrics[EFFECT + move], payoffs, confidence), ...(doubt && { doubt }) },
      better: countOf('better', move),
      worse: countOf('worse', move),
    }),
  );
  moves.sort((a, b) => (b.effect.mean ?? -Number.MAX_VALUE) - (a.effect.mean ?? -Number.MAX_VALUE));
  judgeMoves(
    moves.filter(({ effect }) => effect.n > 0),
    confidence,
  );
  return moves;
}

function judgeMoves(moves: MoveResult[], confidence: number): void {
  const widen = widener(moves.length, confidence);
  const intervals = moves.map(({ effect }) => widen({ ...effect, doubt: undefined }));
  const together = 1 - (1 - confidence) / moves.length;
  for (const [verdict, side] of [
    ['dominates', 'better'],
    ['neverWorthTaking', 'worse'],
  ] as const) {
    const turned = intervals.map(([low, high]) => (side === 'better' ? { low, high } : { low: -high, high: -low }));
    for (const [index, { low, high }] of turned.entries()) {
      const move = moves[index]!;
      if (low <= 0 || move.effect.doubt) continue;
      move.significant = true;
      // Beside one great card all the others lose, and beside one dud all the others gain. So it must stand out.
      const standsOut =
        turned.every((it) => it.low <= high) && 2 * turned.filter((it) => it.high < low).length >= moves.length;
      const oneSided = estimateProportion(move[side], move.better + move.worse, together).low!;
      if (standsOut && oneSided > LEAST_ONE_SIDED[side]) move.verdict = verdict;
    }
  }
}
