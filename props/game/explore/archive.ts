// The places that a search has reached, each with a short way there, so that a play can go on from one that is rarely
// seen (the idea of Go-Explore and IJON). A counter in the observation would make every step a new place and bury the
// few that matter, so places are kept in several views at once: each field alone, and nested sets of them.

import type { Random } from '../../../sim/core/random/random.ts';
import { STOP } from '../../../sim/game/play.ts';
import { type Driver, doesNotReplay } from '../play/driver.ts';
import { nestedViews, type Sight, WHOLE_VIEW } from '../play/sight.ts';
import { MOST_SEARCHED_STEPS } from '../play/tracks.ts';

const MOST_PLACES_A_VIEW = 20_000;
const MOST_VIEWS_OF_SEVERAL = 10;
/** Steps of all the trails that are kept. */
const MOST_KEPT_STEPS = 4_000_000;
const RIVALS = 6;
const SHARE_OF_SINGLE_FIELDS = 0.35;
/** After so many returns a place takes any other way there, whose hidden state and luck may be better. */
const STALE_RETURNS = 12;

export interface Place {
  trail: Trail;
  /** How far along the trail it lies. */
  step: number;
  fewestSteps: number;
  visits: number;
  returns: number;
}

interface View {
  fields: number;
  byHash: Map<number, Place>;
  /** The oldest first. */
  places: Place[];
}

const viewOf = (fields: number): View => ({ fields, byHash: new Map(), places: [] });

export class Archive {
  /** By slot. */
  readonly #singles: View[] = [];
  #several: View[] = [];
  #keptSteps = 0;

  /** Call at a step from which the play can go on. */
  note(sight: Sight, trail: Trail, step: number): void {
    while (this.#singles.length < sight.ranges.length) this.#singles.push(viewOf(1 << this.#singles.length));
    for (const view of this.#singles) if (view.fields & sight.changed) this.#visit(view, sight, trail, step);
    for (const view of this.#several) if (view.fields & sight.changed) this.#visit(view, sight, trail, step);
  }

  /** Call when a play ends. */
  close(trail: Trail): void {
    if (trail.holders > 0) this.#keptSteps += trail.keep();
  }

  /** Chooses the views of several fields afresh, by how many values each field has taken so far. */
  review(): void {
    // A field's first value is noted only if the play comes back to it, so one place is enough to show that it varies.
    const nested = nestedViews(this.#singles.map(({ places }) => places.length + 1)).slice(1);
    const stride = Math.ceil(nested.length / MOST_VIEWS_OF_SEVERAL);
    const wanted = nested.filter((_, index) => (nested.length - 1 - index) % stride === 0);
    for (const { fields, places } of this.#several) {
      if (!wanted.includes(fields)) for (const place of places) this.#release(place.trail);
    }
    this.#several = wanted.map((fields) => this.#several.find((view) => view.fields === fields) ?? viewOf(fields));
  }

  /** The least visited of a few places in one view. New ones get more chances, since the frontier is among them. */
  choose(random: Random): Place | undefined {
    const isSingle = this.#several.length === 0 || random.chance(SHARE_OF_SINGLE_FIELDS);
    const views = (isSingle ? this.#singles : this.#several).filter(({ places }) => places.length > 0);
    if (views.length === 0) return undefined;
    const { places } = random.pick(views);
    let best: Place | undefined;
    for (let rival = 0; rival < RIVALS; rival++) {
      const draw = random.float();
      const age = rival % 2 === 0 ? draw : draw * draw * draw * draw;
      const place = places[places.length - 1 - Math.floor(age * places.length)]!;
      if (!best || place.visits < best.visits) best = place;
    }
    best!.visits++;
    best!.returns++;
    return best;
  }

  #visit(view: View, sight: Sight, trail: Trail, step: number): void {
    // V8 keeps only 31-bit whole numbers unboxed.
    const hash = sight.hash(view.fields) >> 1;
    const place = view.byHash.get(hash);
    if (place) place.visits++;
    if (this.#keptSteps > MOST_KEPT_STEPS) return;
    if (place) {
      if (step >= place.step && place.returns < STALE_RETURNS) return;
      // A shorter way here may be a shorter way to all that lies beyond.
      if (step < place.fewestSteps) [place.fewestSteps, place.visits] = [step, 1];
      trail.holders++;
      this.#release(place.trail);
      [place.trail, place.step, place.returns] = [trail, step, 0];
    } else if (view.places.length < MOST_PLACES_A_VIEW) {
      trail.holders++;
      view.places.push({ trail, step, fewestSteps: step, visits: 1, returns: 0 });
      view.byHash.set(hash, view.places.at(-1)!);
    }
  }

  #release(trail: Trail): void {
    if (--trail.holders === 0) this.#keptSteps -= trail.keptSteps;
  }
}

/** For each step: the pick that led to it, how many moves were legal there, and the hash of what was seen. */
const [PICK, OFFERED, SEEN, MARKS] = [0, 1, 2, 3];

const scratch = new Int32Array(MARKS * (MOST_SEARCHED_STEPS + 1));

/** The record of one play, by which it is played again and shown to be the same. Only the newest can be marked. */
export class Trail {
  readonly trial: number;
  /** How many places of an archive lie on it. */
  holders = 0;
  keptSteps = 0;
  lastStep = -1;
  #marks = scratch;

  constructor(trial: number) {
    this.trial = trial;
  }

  mark(step: number, pick: number, offered: number, seen: number): void {
    scratch[MARKS * step + PICK] = pick;
    scratch[MARKS * step + OFFERED] = offered;
    scratch[MARKS * step + SEEN] = seen;
    this.lastStep = step;
  }

  /** Makes it outlast the next play, and gives its size. */
  keep(): number {
    this.keptSteps = this.lastStep + 1;
    this.#marks = scratch.slice(0, MARKS * this.keptSteps);
    return this.keptSteps;
  }

  /** Plays up to `step`, and gives the trail of a play that goes on from there. */
  branch(driver: Driver, sight: Sight, step: number): Trail {
    if (this.#follow(driver, sight, step, step)) this.verify(driver, sight, step);
    scratch.set(this.#marks.subarray(0, MARKS * (step + 1)));
    return new Trail(this.trial);
  }

  /** Plays up to `step`, looking at every step, and refuses a game that does not do as it did. */
  verify(driver: Driver, sight: Sight, step: number): void {
    const culprit = this.#follow(driver, sight, step, 0);
    if (!culprit) return;
    const { observe, bots } = driver.table.game;
    const advice = [
      Object.keys(bots).length > 1 ? '. A bot must not change the state' : '',
      observe ? '' : '. If the difference is harmless, such as an id, add an observe() that leaves it out',
    ];
    throw doesNotReplay(culprit, driver.play.step, advice.join(''));
  }

  /** What first differs from the record, if anything does. */
  #follow(driver: Driver, sight: Sight, lastStep: number, firstLook: number): string | undefined {
    const marks = this.#marks;
    let difference: string | undefined;
    // A play whose start threw has no step to follow.
    if (lastStep < 0) return undefined;
    driver.begin(this.trial, ({ step, legal }) => {
      if (step >= firstLook) sight.read(driver.look());
      if (step >= firstLook && sight.hash(WHOLE_VIEW) !== marks[MARKS * step + SEEN])
        difference = `${step === 0 ? 'start()' : 'step()'} led to another ${driver.table.game.observe ? 'observation' : 'state'}`;
      else if (legal.length !== marks[MARKS * step + OFFERED]) difference = 'moves() or isOver() gave other moves';
      return difference || step === lastStep ? STOP : marks[MARKS * (step + 1) + PICK]!;
    });
    return difference;
  }
}
