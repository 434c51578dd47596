// The places that a search has reached, each with a short way there, so that a play can go on from one that is rarely
// seen (the idea of Go-Explore and IJON). A counter in the observation would make every step a new place and bury the
// few that matter, so places are kept in several views at once: each field alone, and nested sets of them.
// With a game's `progress`, the best few levels of it are rungs with places of their own, and get most of the plays.

import type { Random } from '../../../sim/core/random/random.ts';
import type { Copy } from '../play/copies.ts';
import { nestedViews, type Sight } from '../play/sight.ts';
import type { Trail } from './trail.ts';

const MOST_PLACES_A_VIEW = 20_000;
const MOST_VIEWS_OF_SEVERAL = 10;
/** Steps of all the trails that are kept. */
const MOST_KEPT_STEPS = 4_000_000;
const RIVALS = 6;
const SHARE_OF_SINGLE_FIELDS = 0.35;
/** After so many returns a place takes any other way there, whose hidden state and luck may be better. */
const STALE_RETURNS = 12;
const MOST_RUNGS = 4;
/** Each rung leaves the rest to those below, since the top one may be a dead end. */
const SHARE_OF_A_RUNG = 0.9;
const MANY_PLACES = 500;

export interface Place {
  trail: Trail;
  /** How far along the trail it lies. */
  step: number;
  /** The nearest to it on that way. */
  copy: Copy | undefined;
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

/** The places with at least this progress, and less than that of the next. */
interface Rung {
  progress: number;
  /** By slot. */
  singles: View[];
  several: View[];
}

const viewOf = (fields: number): View => ({ fields, byHash: new Map(), places: [] });

function anyView({ progress, singles, several }: Rung, random: Random): View | undefined {
  const filled = (views: View[]) => views.filter(({ places }) => places.length > 0);
  if (progress > -Infinity) {
    // What counts is known, and the way on is to be found among many places. Still more are the work of a counter.
    const views = filled([...singles, ...several]);
    const weights = views.map(({ places }) => Math.min(places.length, MANY_PLACES));
    return views.length > 0 ? random.weightedPick(views, weights) : undefined;
  }
  const views = filled(several.length === 0 || random.chance(SHARE_OF_SINGLE_FIELDS) ? singles : several);
  return views.length > 0 ? random.pick(views) : undefined;
}

export class Archive {
  /** The highest first. The last is never dropped, and holds all that is below the others. */
  readonly #rungs: Rung[] = [{ progress: -Infinity, singles: [], several: [] }];
  /** Where plays begin, so no achievement. */
  #firstProgress: number | undefined;
  #keptSteps = 0;

  get hasClimbed(): boolean {
    return this.#rungs.length > 1;
  }

  /** Call at a step from which the play can go on. */
  note(sight: Sight, trail: Trail, step: number, progress: number): void {
    const rungs = this.#rungs;
    this.#firstProgress ??= progress;
    const isRecord = progress > rungs[0]!.progress && progress > this.#firstProgress;
    if (isRecord) {
      rungs.unshift({ progress, singles: [], several: rungs[0]!.several.map(({ fields }) => viewOf(fields)) });
      for (const { singles, several } of rungs.splice(MOST_RUNGS, rungs.length - MOST_RUNGS - 1))
        this.#drop([...singles, ...several]);
    }
    let height = 0;
    while (rungs[height]!.progress > progress) height++;
    const { singles, several } = rungs[height]!;
    const changed = isRecord ? -1 : sight.changed;
    // A rung needs a place, even where nothing else of a state can be seen.
    while (singles.length < (sight.ranges.length || Number(isRecord))) singles.push(viewOf(1 << singles.length));
    const isRung = height < rungs.length - 1;
    for (const view of singles) if (view.fields & changed) this.#visit(view, sight, trail, step, isRung);
    for (const view of several) if (view.fields & changed) this.#visit(view, sight, trail, step, isRung);
  }

  /** Call when a play ends. */
  close(trail: Trail): void {
    if (trail.holders > 1) this.#keptSteps += trail.keep();
    this.#release(trail);
  }

  /** Chooses the views of several fields afresh, by how many values each field has taken so far. */
  review(): void {
    // A field's first value is noted only if the play comes back to it, so one place is enough to show that it varies.
    const nested = nestedViews(this.#rungs.at(-1)!.singles.map(({ places }) => places.length + 1)).slice(1);
    const stride = Math.ceil(nested.length / MOST_VIEWS_OF_SEVERAL);
    const wanted = nested.filter((_, index) => (nested.length - 1 - index) % stride === 0);
    for (const rung of this.#rungs) {
      this.#drop(rung.several.filter(({ fields }) => !wanted.includes(fields)));
      rung.several = wanted.map((fields) => rung.several.find((view) => view.fields === fields) ?? viewOf(fields));
    }
  }

  /** The least visited of a few places in one view. New ones get more chances, since the frontier is among them. */
  choose(random: Random): Place | undefined {
    const rung = this.#rungs.find(({ progress }) => progress === -Infinity || random.chance(SHARE_OF_A_RUNG))!;
    const places = anyView(rung, random)?.places;
    if (!places) return undefined;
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

  #visit(view: View, sight: Sight, trail: Trail, step: number, isRung: boolean): void {
    // V8 keeps only 31-bit whole numbers unboxed.
    const hash = sight.hash(view.fields) >> 1;
    const place = view.byHash.get(hash);
    if (place) place.visits++;
    if (this.#keptSteps > MOST_KEPT_STEPS) return;
    if (place) {
      if (step >= place.step && place.returns < STALE_RETURNS) return;
      // A shorter way here may be a shorter way to all that lies beyond. On a rung, getting on matters more.
      if (!isRung && step < place.fewestSteps) [place.fewestSteps, place.visits] = [step, 1];
      trail.holders++;
      this.#release(place.trail);
      [place.trail, place.step, place.copy, place.returns] = [trail, step, trail.copy, 0];
    } else if (view.places.length < MOST_PLACES_A_VIEW) {
      trail.holders++;
      view.places.push({ trail, step, copy: trail.copy, fewestSteps: step, visits: 1, returns: 0 });
      view.byHash.set(hash, view.places.at(-1)!);
    }
  }

  #drop(views: View[]): void {
    for (const { places } of views) for (const place of places) this.#release(place.trail);
  }

  #release(first: Trail): void {
    for (let trail: Trail | undefined = first; trail && --trail.holders === 0; trail = trail.parent)
      this.#keptSteps -= trail.keptSteps;
  }
}
