// One stretch of the search, with a seed and an archive of its own. What it plays depends on nothing but its seed, so
// it can go to any worker, and a shorter one is the beginning of a longer.

import { createRandom, type Random } from '../../../sim/core/random/random.ts';
import { type GameThrew, STOP, thrownBy } from '../../../sim/game/play.ts';
import { type Driver, doesNotReplay } from '../play/driver.ts';
import { findsOf } from '../play/finds.ts';
import { Sight, WHOLE_VIEW } from '../play/sight.ts';
import type { Guard } from '../play/time-limit.ts';
import { type Explored, type Find, nowMs } from '../tasks.ts';
import { Archive, type Place, Trail } from './archive.ts';
import { MOST_OBSERVATIONS, noCoverage } from './coverage.ts';
import { anyStyle, botStyle, MoveLedger, type Style } from './styles.ts';

const SHARES = {
  returning: 0.75,
  returningHome: 0.5,
  returningWorn: 0.3,
  startingHome: 0.1,
  botAlone: 0.05,
  unplayedMove: 0.2,
};
const WORN_VISITS = 300;
/** New steps in a play. Each doubling of them is half as likely, so long games are reached and cost little. */
const USUAL_STEPS = { fromStart: 256, afterReturning: 48 };
/** These plays all begin at the start, and are played twice to see that the game replays. */
const FIRST_PLAYS = 16;
const HOME_TRIAL = 0;
const STRETCH_SECONDS = 0.1;

export interface Orders {
  plays: number;
  stopMs: number;
  /** It ends once all these properties have failed. */
  wanted: readonly string[];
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
  readonly #home = new Archive();
  readonly #roaming = new Archive();
  #startDraws = false;

  constructor(driver: Driver, orders: Orders) {
    this.#driver = driver;
    this.#orders = orders;
    this.#random = createRandom(driver.table.seed).substream('search');
    this.#ledger = new MoveLedger(driver, this.#coverage.moves);
  }

  run(guard: Guard): Explored {
    const { tracks } = this.#driver.table;
    while (!this.#isDone()) guard(STRETCH_SECONDS, () => this.#playUntil(nowMs() + 1000 * STRETCH_SECONDS));
    const coverage = { ...this.#coverage, plays: tracks.plays, steps: this.#driver.steps, ranges: this.#sight.ranges };
    return { finds: this.#finds, coverage };
  }

  #isDone(): boolean {
    const { plays, stopMs, wanted } = this.#orders;
    const { tracks } = this.#driver.table;
    if (tracks.plays === 0) return false;
    return tracks.plays >= plays || !wanted.some(this.#isNews) || tracks.isCalledOff || nowMs() > stopMs;
  }

  #playUntil(pauseMs: number): void {
    do {
      const play = ++this.#driver.table.tracks.plays;
      const isPowerOfTwo = (play & (play - 1)) === 0;
      if (isPowerOfTwo) for (const archive of [this.#home, this.#roaming]) archive.review();
      this.#playOnce(play);
    } while (!this.#isDone() && nowMs() < pauseMs);
  }

  #playOnce(play: number): void {
    const [driver, random] = [this.#driver, this.#random];
    const { isHome, place } = this.#anyOutset(play);
    const archive = isHome ? this.#home : this.#roaming;
    let trail = new Trail(isHome ? HOME_TRIAL : play);
    const thrown = thrownBy(() => {
      if (place) {
        trail = place.trail.branch(driver, this.#sight, place.step);
        this.#wander(trail, archive, anyStyle(driver, random), this.#anyLength(USUAL_STEPS.afterReturning));
      } else {
        driver.begin(trail.trial, () => STOP);
        this.#startDraws ||= driver.luck.draws > 0;
        this.#arrive(trail, undefined, 0);
        this.#setOut(play, trail, archive);
      }
    });
    if (thrown) this.#report(thrown);
    archive.close(trail);
    if (play <= FIRST_PLAYS) this.#playAgain(trail);
  }

  /** A place to return to, or none for a play from the start. */
  #anyOutset(play: number): { isHome: boolean; place?: Place } {
    const random = this.#random;
    if (play > FIRST_PLAYS && random.chance(SHARES.returning)) {
      const isHome = this.#startDraws && random.chance(SHARES.returningHome);
      const place = (isHome ? this.#home : this.#roaming).choose(random);
      // When even the rarest place is worn, new luck has more to offer.
      if (place && (place.visits < WORN_VISITS || random.chance(SHARES.returningWorn))) return { isHome, place };
    }
    return { isHome: this.#startDraws && random.chance(SHARES.startingHome) };
  }

  /** Each of the user's bots has one of the first plays to itself, and a few of the later ones. */
  #setOut(play: number, trail: Trail, archive: Archive): void {
    const [driver, random] = [this.#driver, this.#random];
    const bots = Object.keys(driver.table.game.bots).length - 1;
    const bot = play <= bots ? play : bots > 0 && random.chance(SHARES.botAlone) ? random.int(1, bots) : 0;
    if (bot > 0)
      this.#wander(trail, archive, botStyle(driver, random, bot), play <= bots ? Infinity : this.#anyLength(), 0);
    else this.#wander(trail, archive, anyStyle(driver, random), this.#anyLength());
  }

  #wander(trail: Trail, archive: Archive, style: Style, steps: number, curiosity = SHARES.unplayedMove): void {
    const first = this.#driver.play.step;
    let pick = STOP;
    this.#driver.goOn(({ step, legal, end }) => {
      if (step > first) this.#arrive(trail, archive, pick);
      if (end || step - first >= steps) return STOP;
      const unplayed = this.#ledger.offer();
      pick = unplayed >= 0 && this.#random.chance(curiosity) ? unplayed : style();
      this.#ledger.count(legal[pick]);
      return pick;
    });
  }

  #arrive(trail: Trail, archive: Archive | undefined, pick: number): void {
    const { play, legal } = this.#driver;
    const [sight, coverage] = [this.#sight, this.#coverage];
    if (play.broken) this.#report(undefined);
    sight.read(this.#driver.look());
    const seen = sight.hash(WHOLE_VIEW);
    trail.mark(play.step, pick, legal.length, seen);
    if (legal.length > 0) archive?.note(sight, trail, play.step);
    if (coverage.observations.size < MOST_OBSERVATIONS) coverage.observations.add(seen);
    if (play.step > coverage.longestPlay) coverage.longestPlay = play.step;
  }

  #playAgain(trail: Trail): void {
    const thrown = thrownBy(() => trail.verify(this.#driver, this.#sight, trail.lastStep));
    if (thrown) throw doesNotReplay(`${thrown.culprit} threw only the second time`, this.#driver.play.step);
  }

  #anyLength(usual = USUAL_STEPS.fromStart): number {
    return usual * 2 ** Math.clz32(this.#random.uint32());
  }

  #report(thrown: GameThrew | undefined): void {
    const news = findsOf(this.#driver, thrown, this.#isNews);
    if (news.length === 0) return;
    this.#finds.push(...news);
    this.#orders.onFinds(this.#finds);
  }

  readonly #isNews = (name: string): boolean => !this.#finds.some((find) => find.name === name);
}
