// Two faults that no play shows by itself: a bot that changes the game, and a state that goes on changing after `step`
// has returned. Some trials are played again to look for them.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { messageOf, quote, RunError } from '../../../core/input/errors.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import { Stream } from '../../../core/random/random.ts';
import { after, isPromise } from '../../../core/soon.ts';
import { seatBots } from '../../../game/bots.ts';
import { type Game, randomBot } from '../../../game/game.ts';
import { type Chooser, Play, STOP } from '../../../game/play.ts';
import { type Chunk, CURSOR, type Job } from './job.ts';
import { drawingFrom, type Point, preparePoint } from './point.ts';

/** Of a run, the first trials are vetted and then one in so many. More are, of a bot that leaves traces in the state. */
const VETTED = { first: 16, firstIfTraced: 1024, every: 256 };
/** A thread watches a game's first plays come to rest, and waits longer for one that has left a timer or the like. */
const WATCHED = { plays: 16, ms: 10, steps: 1000, waitMs: 50 };
/** A game that does not repeat is told so elsewhere, so a fault must show this often in a row. */
const CONFIRMATIONS = 8;

type Vetted = Pick<Point, 'params' | 'setup' | 'key'> & {
  game: Game /** Called at every step. */;
  beat?: () => void;
  mostSteps?: number;
};

const watched = new WeakMap<Game, { plays: number; ms: number }>();
const isWatched = (game: Game): boolean => watched.get(game)?.plays !== 0;
const traced = new WeakSet<object>();

/** Throws a `RunError` with `cursor` at the trial that shows the fault. Of a sweep's later points, fewer are vetted. */
export async function vetTrials(
  point: Point,
  index: number,
  { start, end }: Chunk,
  cursor?: Float64Array,
): Promise<void> {
  const game = point.model.game as Game | undefined;
  if (!game) return;
  const vetted = { ...point, game };
  const { bot, seats = [bot] } = point.params as { bot: string; seats?: string[] };
  const bots = [...new Set(seats)].filter((name) => (game.bots[name] ?? randomBot) !== randomBot);
  // Any bot's play shows whether a state comes to rest, and `best` would solve the game again on an errand's thread.
  const plain = seats.includes('best')
    ? { ...vetted, params: { ...point.params, bot: 'random', seats: undefined } }
    : vetted;
  for (let trial = start; trial < end && (isWatched(game) || bots.length > 0); trial++) {
    const first = index >= VETTED.first ? 1 : traced.has(point) ? VETTED.firstIfTraced : VETTED.first;
    const isBotsTurn = bots.length > 0 && (trial < first || trial % VETTED.every === 0);
    if (!isBotsTurn && !isWatched(game)) continue;
    cursor?.set([trial], CURSOR.trial);
    await watchComeToRest(plain, trial);
    if (isBotsTurn && (await checkBots(vetted, trial, bots))) traced.add(point);
  }
}

/** For a job that samples no trials of its own. */
export async function vetPoints(model: AnyModel, job: Job): Promise<void> {
  for (const index of job.points.slice(0, VETTED.first).keys()) {
    await vetTrials(await preparePoint(model, job, index), index, { start: 0, end: VETTED.first });
  }
}

/** Plays a trial, or a list of moves with its luck, and hands the play to `look` as soon as it has ended. */
function playAndLook<Seen>(
  { game, params, setup, key, beat, mostSteps = Infinity }: Vetted,
  trial: number,
  script: readonly unknown[] | undefined,
  look: (play: Play, made: { moves: unknown[]; random: Stream; isAsync: boolean }) => Seen,
): Promise<Awaited<Seen>> {
  const [random, moves] = [new Stream(key, trial), [] as unknown[]];
  const play = new Play(game, params, random, setup);
  const recording =
    (choose: Chooser): Chooser =>
    () =>
      after(play.step < mostSteps ? choose(play) : STOP, (pick) => {
        beat?.();
        if (pick !== STOP && !play.end) moves.push(play.moveAt(pick));
        return pick;
      });
  return drawingFrom(random, async () => {
    try {
      const chooser = script ? () => play.follow(script) : await seatBots(play, random);
      const wait = play.run(recording(chooser));
      return await after(wait, () => look(play, { moves, random, isAsync: isPromise(wait) }));
    } finally {
      await play.close();
    }
  }) as Promise<Awaited<Seen>>;
}

const textOf = (value: unknown): string => inspect(value, { depth: 8, maxArrayLength: 10_000, breakLength: Infinity });

/** A bot may try moves and undo them, so only what it does to the result counts. Gives whether it left any trace. */
async function checkBots(vetted: Vetted, trial: number, bots: string[]): Promise<boolean> {
  const playOf = (script?: unknown[]) =>
    playAndLook(vetted, trial, script, (play, { moves, isAsync }) => ({
      moves,
      result: JSON.stringify([
        play.step,
        play.end,
        [...(play.broken ?? [])],
        play.observe(),
        play.end && [play.outcome(), vetted.game.payoffs && play.payoffs()],
      ]),
      state: isAsync || trial >= VETTED.first ? '' : textOf(play.state),
    })).catch((error) => ({ moves: undefined, result: messageOf(error), state: '' }));
  const withBot = await playOf();
  if (!withBot.moves) return false;
  const without = await playOf(withBot.moves);
  if (without.result === withBot.result) return without.state !== withBot.state;
  for (const [script, { result }] of [
    [undefined, withBot],
    [withBot.moves, without],
  ] as const) {
    for (let round = 0; round < CONFIRMATIONS; round++) if ((await playOf(script)).result !== result) return false;
  }
  throw new RunError(
    `the bot ${bots.map(quote).join(' or ')} changes the game: without it, the same moves and seed end differently. ` +
      'A bot must leave the state as it found it. sort(), reverse() and splice() work in place, so copy first',
  );
}

/** For the search for bugs, which confirms what a bot finds without the bot. */
export async function vetSteps(vetted: Vetted): Promise<void> {
  for (let trial = 0; isWatched(vetted.game); trial++) await watchComeToRest(vetted, trial);
}

async function watchComeToRest(vetted: Vetted, trial: number): Promise<void> {
  const { game } = vetted;
  if (!isWatched(game)) return;
  const [{ plays, ms } = WATCHED, startMs] = [watched.get(game), performance.now()];
  await checkComesToRest({ ...vetted, mostSteps: WATCHED.steps }, trial);
  const msLeft = ms - (performance.now() - startMs);
  watched.set(game, { plays: msLeft > 0 ? plays - 1 : 0, ms: msLeft });
}

async function checkComesToRest(vetted: Vetted, trial: number): Promise<void> {
  const { game, params } = vetted;
  const pending = () => process.getActiveResourcesInfo().length;
  const watch = (pendingAtStart = pending()) =>
    playAndLook(vetted, trial, undefined, async (play, { random: luck, isAsync }) => {
      const look = () => {
        // Each look draws alike.
        luck.restart(trial);
        const checks = [game.isOver, ...game.invariants.map(({ holds }) => holds)];
        const verdicts = checks.map((check) => check && String(play.call('a check', check, play.state, params)));
        return JSON.stringify([verdicts, play.observe(), play.end && play.outcome()]);
      };
      // An engine's handles are always astir.
      const fields = () => (isAsync || game.close ? '' : textOf(play.state));
      const [first, second, before] = [look(), look(), fields()];
      await (pending() > pendingAtStart && !game.close ? sleep(WATCHED.waitMs) : nextTurn());
      if (fields() !== before) return play.step;
      // What changes at every look, as the clock does, is no sign.
      const later = look();
      return first === second && later !== first && later === (await sleep(2).then(look)) ? play.step : undefined;
    }).catch(() => undefined);
  const step = await watch();
  if (step === undefined) return;
  for (let round = 0; round < CONFIRMATIONS; round++) if ((await watch()) === undefined) return;
  throw new RunError(
    `the state went on changing after ${step === 0 ? 'start()' : 'step()'} had returned at step ${step}. ` +
      'If the engine is async, make step async and await it',
  );
}
