import { createRandom, type Random } from '../../../sim/core/random/random.ts';
import { GameThrew } from '../../../sim/game/play.ts';
import { cutShort } from '../../runner/task.ts';
import { DoesNotReplay, type Driver } from '../play/driver.ts';
import type { Work } from '../play/work.ts';
import { type Find, NEVER_THROWS, type Shrunk } from '../tasks.ts';
import { Attempts, breaksInvariant, hangs, Nth, throwsAlike } from './attempts.ts';
import { findShortcuts, fullKey, keysOfViews, removeLoops } from './shortcuts.ts';

/** The steps that each stage may play. */
const EFFORT = { runs: 1e6, loops: 2e5, view: 3e5, everything: 1e6, window: 2e4, drift: 1e6, tidying: 1e5 };
/** Steps of fruitless drifting, for each squared move of the list. */
const PATIENCE = { plain: 500, withLuck: 20_000 };
/**
 * All the stages run at each of these shares of their effort in turn, so a slow game that runs out of time has had
 * them all. The way to a goal is no bug to be understood, and is shrunk at every pass.
 */
const THRIFTS = { bug: [0.02, 1], goal: [0.02] };
const MOST_ROUNDS = 4;
const WINDOWS = 16;
const LEAST_SHRINK_SECONDS = 10;
/** While a hang shrinks, a play counts as hung after this long, plus a multiple of what the moves before it took. */
const HANG = { leastSeconds: 0.025, multiple: 10 };

export interface ShrinkOrders {
  asItIs: boolean;
  timeoutSeconds: number;
  /** Told of each shorter list, so that it outlives a thread that hangs on the next. */
  onBetter(best: Shrunk): void;
}

/** The shortest list of legal moves that it can find which fails as `find` did. */
export function* shrink(driver: Driver, find: Find, orders: ShrinkOrders): Work<Shrunk> {
  const { message, frames, route, moves } = find;
  const asFound = { message, frames, trial: route.trial, shrinks: 0 };
  try {
    const startMs = performance.now();
    const found = { ...asFound, moves: yield* driver.movesOf(route) };
    orders.onBetter(found);
    if (find.reason === 'falsified') return yield* shrinkFailure(driver, find.name, found, orders);
    if (find.reason === 'crashed' || driver.isAsync) return found;
    return yield* shrinkHang(driver, found, (performance.now() - startMs) / 1000, orders);
  } catch (error) {
    if (!moves || !(error instanceof DoesNotReplay || error instanceof GameThrew)) throw error;
    return { ...asFound, moves, isFlaky: true };
  }
}

function* shrinkFailure(driver: Driver, name: string, found: Shrunk, orders: ShrinkOrders): Work<Shrunk> {
  const seconds = Math.max(orders.timeoutSeconds, LEAST_SHRINK_SECONDS);
  const judge = name === NEVER_THROWS ? throwsAlike(driver) : breaksInvariant(driver, name);
  const attempts = new Attempts(driver, judge, found, seconds, orders.onBetter);
  if (!(yield* attempts.failsAgain())) throw new DoesNotReplay('it failed only the first time', found.moves.length);
  if (orders.asItIs) return attempts.best;
  // This time it goes on from a copy.
  if (!(yield* attempts.failsAgain())) driver.copies.giveUp();
  const isGoal = driver.table.game.goals.some((goal) => goal.name === name);
  yield* shorten(attempts, THRIFTS[isGoal ? 'goal' : 'bug']);
  return attempts.isOutOfTime ? cutShort(attempts.best, `shrinking stopped after ${seconds} s`) : attempts.best;
}

/** Waiting out the timeout for each attempt would take too long, so only the shortest list is held to it. */
function* shrinkHang(
  driver: Driver,
  found: Shrunk,
  playSeconds: number,
  { asItIs, timeoutSeconds }: ShrinkOrders,
): Work<Shrunk> {
  driver.copies.giveUp();
  // Twice, since a busy machine may stall any one play.
  let limits = new Array(2).fill(Math.min(HANG.leastSeconds + HANG.multiple * playSeconds, timeoutSeconds / 2));
  const describe = () =>
    `${driver.play.culprit} was still running after ${timeoutSeconds} s, at step ${driver.play.step}`;
  const attempts = new Attempts(
    driver,
    hangs(driver, () => limits, describe),
    found,
    LEAST_SHRINK_SECONDS,
    () => {},
  );
  if (!(yield* attempts.failsAgain()))
    return driver.isAsync
      ? found
      : { ...found, message: `${found.message}\nThe same moves did not hang a second time` };
  const unshrunk = attempts.best;
  if (!asItIs) yield* shorten(attempts, THRIFTS.bug);
  if (attempts.best === unshrunk) return unshrunk;
  limits = [timeoutSeconds];
  driver.table.cursor.enter('confirming');
  return (yield* attempts.failsAgain()) ? attempts.best : unshrunk;
}

function* shorten(attempts: Attempts, thrifts: readonly number[]): Work {
  const random = createRandom(attempts.driver.table.seed).substream('shrinking');
  let trial = 0;
  let isDone = false;
  for (attempts.thrift of thrifts) {
    for (let round = 0, before = Infinity; !isDone && round < MOST_ROUNDS && attempts.moves.length < before; round++) {
      before = attempts.moves.length;
      isDone = ((yield* shortenWithThisLuck(attempts)) && !attempts.usesLuck) || attempts.isOutOfTime;
      const patience = PATIENCE[attempts.usesLuck ? 'withLuck' : 'plain'] * attempts.moves.length ** 2;
      if (!isDone) yield* drift(attempts, random, Math.min(patience, EFFORT.drift), () => trial++);
    }
  }
  attempts.allow(EFFORT.tidying);
  yield* preferFirstMoves(attempts);
}

/** The cheap stages come first, for a slow game may run out of time. True if no shorter list can be seen to exist. */
function* shortenWithThisLuck(attempts: Attempts): Work<boolean> {
  if (attempts.moves.length === 0) return true;
  attempts.allow(EFFORT.runs);
  yield* removeRuns(attempts);
  const keys = yield* keysOfViews(attempts);
  for (const key of keys.toReversed()) {
    attempts.allow(EFFORT.loops);
    yield* removeLoops(attempts, key);
  }
  for (const key of keys) {
    attempts.allow(EFFORT.view);
    yield* findShortcuts(attempts, key);
  }
  attempts.allow(EFFORT.everything);
  if (yield* findShortcuts(attempts, fullKey(attempts))) return true;
  for (let start = 1; start < attempts.moves.length; start += Math.ceil(attempts.moves.length / WINDOWS)) {
    for (const key of keys.slice(-2)) {
      attempts.allow(EFFORT.window);
      yield* findShortcuts(attempts, key, start);
    }
  }
  attempts.allow(EFFORT.runs);
  yield* removeRuns(attempts);
  return false;
}

// Shrinking by editing the list. These need to know nothing of the state, and make a list of any length short quickly.

const EVERY_RUN_UP_TO = 8;
const MOST_EARLIER_MOVES = 8;
const MOST_PLACES = 64;

/** Removes runs of moves: half the list, a quarter, and so on, and then every short run at every place. */
function* removeRuns(attempts: Attempts): Work {
  const nextSize = (size: number) => (size > EVERY_RUN_UP_TO ? Math.max(size >> 1, EVERY_RUN_UP_TO) : size - 1);
  for (let size = attempts.moves.length; size >= 1; size = nextSize(size)) {
    const stride = size > EVERY_RUN_UP_TO ? size >> 1 : 1;
    for (let at = 0; at + size <= attempts.moves.length && attempts.canGoOn; ) {
      if (!(yield* attempts.improves(attempts.moves.toSpliced(at, size)))) at += stride;
    }
  }
}

/**
 * Random edits, a few at a time, until `patience` steps bring no gain. A list as long as the best takes its place too,
 * which gets out of corners where no one edit helps. Where luck has a part, other trials are tried, since each
 * removed move shifts the draws of those after it.
 */
function* drift(attempts: Attempts, random: Random, patience: number, newTrial: () => number): Work {
  let mostLegal = 1;
  yield* attempts.retrace(() => {
    mostLegal = Math.max(mostLegal, attempts.driver.legal.length);
  });
  const anyMove = () => (random.chance(0.5) ? random.pick(attempts.moves) : new Nth(random.int(0, mostLegal - 1)));
  const edits: ((wishes: unknown[], at: number) => unknown)[] = [
    (wishes, at) => wishes.splice(at, 1),
    (wishes, at) => wishes.splice(at, random.int(1, wishes.length - at)),
    (wishes, at) => wishes.splice(at, 1, anyMove()),
    (wishes, at) => wishes.splice(at, random.int(2, 4), anyMove()),
    (wishes, at) => wishes.splice(random.int(0, wishes.length - 1), 0, ...wishes.splice(at, 1)),
  ];
  for (attempts.allow(patience); attempts.canGoOn && attempts.moves.length > 0; ) {
    const { length } = attempts.moves;
    const wishes = [...attempts.moves];
    const isNewLuck = attempts.usesLuck && random.chance(0.7);
    for (let left = random.int(isNewLuck ? 0 : 1, 3); left > 0 && wishes.length > 0; left--) {
      random.pick(edits)(wishes, random.int(0, wishes.length - 1));
    }
    yield* attempts.improves(wishes, isNewLuck ? newTrial() : attempts.best.trial, true);
    if (attempts.moves.length < length) attempts.allow(patience);
  }
}

/** Where it makes no difference, prefers the move that `moves` lists first, so that what is left stands out. */
function* preferFirstMoves(attempts: Attempts): Work {
  for (let at = 0; at < Math.min(attempts.moves.length, MOST_PLACES) && attempts.canGoOn; at++) {
    for (let place = 0; place < MOST_EARLIER_MOVES; place++) {
      if (yield* attempts.improves(attempts.moves.with(at, new Nth(place)), attempts.best.trial, true)) break;
    }
  }
}
