// One stretch of the search, with a seed and an archive of its own. What it plays depends on nothing but its seed, so
// it can go to any worker, and a shorter one is the beginning of a longer.

import { RunError } from '../../../sim/core/input/errors.ts';
import { createRandom, type Random } from '../../../sim/core/random/random.ts';
import { after } from '../../../sim/core/soon.ts';
import { type GameThrew, STOP } from '../../../sim/game/play.ts';
import { DoesNotReplay, type Driver } from '../play/driver.ts';
import { findsOf } from '../play/finds.ts';
import { Sight } from '../play/sight.ts';
import { thrownIn, type Work } from '../play/work.ts';
import { type Explored, type Find, NEVER_THROWS, nowMs } from '../tasks.ts';
import { Archive, type Place } from './archive.ts';
import { MOST_OBSERVATIONS, noCoverage } from './coverage.ts';
import { anyStyle, botStyle, MoveLedger, type Style } from './styles.ts';
import { Trail } from './trail.ts';

const SHARES = {
  returning: 0.75,
  returningWithProgress: 0.98,
  returningHome: 0.5,
  returningWorn: 0.3,
  startingHome: 0.1,
  botAlone: 0.05,
  unplayedMove: 0.2,
  holding: 0.5,
  holdingAsBefore: 0.7,
};
const WORN_VISITS = 300;
/** New steps in a play. Each doubling of them is half as likely, so long games are reached and cost little. */
const USUAL_STEPS = { fromStart: 256, afterReturning: 48 };
const PATIENT_STEPS = { fromStart: 128, afterReturning: 32 };
/** These plays all begin at the start, and are played twice to see that the game replays. */
const FIRST_PLAYS = 16;
const HOME_TRIAL = 0;
/** A move is held for one of these, in a game long enough for a hundred such moves. */
const HOLDS = [8, 16, 32];
/** Of a game that does not replay, only so many more plays are made, all from the start. */
const UNREPEATABLE_PLAYS = 1000;

/** A play that keeps finding places leaves copies on its way, so that none of them is far from one. */
const STEPS_BETWEEN_COPIES = 24;

const isPowerOfTwo = (count: number): boolean => (count & (count - 1)) === 0;

export interface Orders {
  plays: number;
  stopMs: number;
  /** It ends once all these properties have failed. */
  wanted: readonly string[];
  withoutCopies?: boolean;
  /** Told at once, so that the finds outlive a thread that goes on to hang. */
  onFinds(finds: Find[]): void;
}

export class Expedition {
  readonly #driver: Driver;
  readonly #orders: Orders;
  readonly #random: Random;
  readonly #sight = new Sight();
  readonly #coverage = noCoverage();
  readonly #ledger: MoveLedger;
  readonly #finds: Find[] = [];
  // Where `start` draws a level, a place in one level is no step towards the next place in another. So one level, the
  // home, is explored in depth with an archive of its own, while the other plays roam over new ones.
  #home = new Archive();
  #roaming = new Archive();
  #startDraws = false;
  readonly #scratch = Trail.newScratch();
  readonly #holds: number[];
  #lastPlay: number;
  #playsFromCopies = 0;
  /** How much of the play's `broken` has been looked at. */
  #brokenSeen = 0;
  #unrepeatable: string | undefined;

  constructor(driver: Driver, orders: Orders) {
    this.#driver = driver;
    this.#orders = orders;
    this.#random = createRandom(driver.table.seed).substream('search');
    this.#ledger = new MoveLedger(driver, this.#coverage.moves);
    this.#holds = HOLDS.filter((steps) => 100 * steps <= driver.table.game.maxSteps);
    this.#lastPlay = orders.plays;
    if (orders.withoutCopies) driver.copies.giveUp();
  }

  *run(): Work<Explored> {
    const { tracks } = this.#driver.table;
    while (!this.#isDone()) {
      const play = ++tracks.plays;
      if (isPowerOfTwo(play)) for (const archive of [this.#home, this.#roaming]) archive.review();
      try {
        yield* this.#playOnce(play);
      } catch (error) {
        if (!(error instanceof DoesNotReplay)) throw error;
        this.#unrepeatable = error.message;
        this.#lastPlay = Math.min(this.#lastPlay, play + UNREPEATABLE_PLAYS);
      }
    }
    const coverage = { ...this.#coverage, plays: tracks.plays, steps: this.#driver.steps, ranges: this.#sight.ranges };
    return { finds: this.#finds, coverage, unrepeatable: this.#unrepeatable };
  }

  #isDone(): boolean {
    const { stopMs, wanted } = this.#orders;
    const { tracks } = this.#driver.table;
    if (tracks.plays === 0) return false;
    return tracks.plays >= this.#lastPlay || !wanted.some(this.#isNews) || tracks.isCalledOff || nowMs() > stopMs;
  }

  *#playOnce(play: number): Work {
    const { isHome, place } = this.#anyOutset(play);
    const archive = isHome ? this.#home : this.#roaming;
    const trail = place?.trail.branch(place.step) ?? new Trail(this.#scratch, isHome ? HOME_TRIAL : play);
    this.#brokenSeen = 0;
    try {
      const thrown = yield* thrownIn(
        place ? this.#returnTo(place, trail, archive) : this.#setOut(play, trail, archive),
      );
      if (this.#isFromCopy) yield* this.#confirm(trail, thrown);
      else if (thrown) this.#report(thrown);
    } catch (error) {
      if (!(error instanceof RunError && this.#isFromCopy)) throw error;
      this.#distrustCopies();
    }
    archive.close(trail);
    if (play <= FIRST_PLAYS && !this.#unrepeatable) yield* this.#playAgain(trail);
  }

  get #isFromCopy(): boolean {
    return this.#driver.table.tracks.copiedSteps > 0;
  }

  /** Plays from the start what a copy led to, if that was something new, and now and then if not. */
  *#confirm(trail: Trail, thrown: GameThrew | undefined): Work {
    const driver = this.#driver;
    const claimed = [...(driver.play.broken?.keys() ?? []), ...(thrown ? [NEVER_THROWS] : [])];
    if (!isPowerOfTwo(++this.#playsFromCopies) && !claimed.some(this.#isNews)) return;
    const { picks } = driver.table.tracks.route();
    const toTheEnd = ({ step, legal }: Driver['play']) => {
      driver.look();
      return picks[step]! < legal.length ? picks[step]! : STOP;
    };
    try {
      const again = (yield* thrownIn(trail.follow(driver, this.#sight, 0))) ?? (yield* thrownIn(driver.goOn(toTheEnd)));
      this.#report(again);
      if (again?.step === thrown?.step && !claimed.some(this.#isNews)) return;
    } catch (error) {
      if (!(error instanceof DoesNotReplay)) throw error;
    }
    this.#distrustCopies();
  }

  /** The places that were reached from copies may be none of the game's. */
  #distrustCopies(): void {
    this.#driver.copies.giveUp();
    [this.#home, this.#roaming] = [new Archive(), new Archive()];
  }

  /** A place to return to, or none for a play from the start. */
  #anyOutset(play: number): { isHome: boolean; place?: Place } {
    const random = this.#random;
    const { hasClimbed } = this.#roaming;
    const share = hasClimbed ? SHARES.returningWithProgress : SHARES.returning;
    if (play > FIRST_PLAYS && !this.#unrepeatable && random.chance(share)) {
      const isHome = this.#startDraws && random.chance(SHARES.returningHome);
      const place = (isHome ? this.#home : this.#roaming).choose(random);
      // When even the rarest place is worn, new luck has more to offer.
      if (place && (hasClimbed || place.visits < WORN_VISITS || random.chance(SHARES.returningWorn)))
        return { isHome, place };
    }
    return { isHome: this.#startDraws && random.chance(SHARES.startingHome) };
  }

  *#returnTo(place: Place, trail: Trail, archive: Archive): Work {
    yield* trail.follow(this.#driver, this.#sight, place.step, place.copy);
    place.copy = trail.copy = this.#driver.copy(place.copy);
    yield* this.#wander(trail, archive, this.#anyStyle(trail), this.#anyLength('afterReturning'));
  }

  /** Each of the user's bots has one of the first plays to itself, and a few of the later ones. */
  *#setOut(play: number, trail: Trail, archive: Archive): Work {
    const [driver, random] = [this.#driver, this.#random];
    yield* driver.begin(trail.trial, () => STOP);
    this.#startDraws ||= driver.luck.draws > 0;
    this.#arrive(trail, undefined, 0);
    const bots = Object.keys(driver.table.game.bots).length - 1;
    const bot = play <= bots ? play : bots > 0 && random.chance(SHARES.botAlone) ? random.int(1, bots) : 0;
    if (bot > 0)
      yield* this.#wander(
        trail,
        archive,
        botStyle(driver, random, bot),
        play <= bots ? Infinity : this.#anyLength(),
        0,
      );
    else yield* this.#wander(trail, archive, this.#anyStyle(trail), this.#anyLength());
  }

  /** A play mostly holds its moves as long as the one that found its place did, so a hold that finds more spreads. */
  #anyStyle(trail: Trail): Style {
    const random = this.#random;
    if (this.#holds.length > 0) {
      if (trail.parent && random.chance(SHARES.holdingAsBefore)) trail.hold = trail.parent.hold;
      else if (random.chance(SHARES.holding)) trail.hold = random.pick(this.#holds);
    }
    return anyStyle(this.#driver, random, trail.hold);
  }

  #wander(trail: Trail, archive: Archive, style: Style, steps: number, curiosity = SHARES.unplayedMove): Work {
    const driver = this.#driver;
    const first = driver.play.step;
    let pick = STOP;
    const take = (chosen: number) => {
      pick = chosen;
      this.#ledger.count(driver.legal[pick]);
      return pick;
    };
    return driver.goOn(({ step, end }) => {
      if (step > first) this.#arrive(trail, archive, pick);
      if (end || step - first >= steps) return STOP;
      const unplayed = this.#ledger.offer();
      const chosen = unplayed >= 0 && this.#random.chance(curiosity) ? unplayed : style();
      return typeof chosen === 'number' ? take(chosen) : after(chosen, take);
    });
  }

  #arrive(trail: Trail, archive: Archive | undefined, pick: number): void {
    const { play, legal, progress } = this.#driver;
    const [sight, coverage] = [this.#sight, this.#coverage];
    if (play.broken && play.broken.size > this.#brokenSeen && !this.#isFromCopy) this.#report(undefined);
    sight.read(this.#driver.look());
    trail.mark(play.step, pick, legal.length, sight.exact);
    const holders = trail.holders;
    if (legal.length > 0) archive?.note(sight, trail, play.step, progress);
    if (trail.holders > holders) trail.copy = this.#driver.copy(trail.copy, STEPS_BETWEEN_COPIES);
    if (coverage.observations.size < MOST_OBSERVATIONS) coverage.observations.add(sight.exact);
    if (play.step > coverage.longestPlay) coverage.longestPlay = play.step;
  }

  *#playAgain(trail: Trail): Work {
    const thrown = yield* thrownIn(trail.follow(this.#driver, this.#sight, 0));
    if (thrown) throw new DoesNotReplay(`${thrown.culprit} threw only the second time`, this.#driver.play.step);
  }

  #anyLength(outset: keyof typeof USUAL_STEPS = 'fromStart'): number {
    const doublings = Math.clz32(this.#random.uint32());
    // The way to a rung is the beginning of all plays from it, so it must not be long.
    if (this.#driver.table.game.progress) return PATIENT_STEPS[outset] * 2 ** (doublings / 2);
    return USUAL_STEPS[outset] * 2 ** doublings;
  }

  #report(thrown: GameThrew | undefined): void {
    this.#brokenSeen = this.#driver.play.broken?.size ?? 0;
    const news = findsOf(this.#driver, thrown, this.#isNews);
    if (news.length === 0) return;
    this.#finds.push(...news);
    this.#orders.onFinds(this.#finds);
  }

  readonly #isNews = (name: string): boolean => !this.#finds.some((find) => find.name === name);
}
