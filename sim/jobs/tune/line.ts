// One parameter's range, with the others held still, and where along it the metric stands against a level.
import type { Range } from '../vary/document.ts';
import { type Position, tidyPlace } from '../vary/range.ts';
import { type Reading, type Search, trialsFor } from './search.ts';

export interface Stop extends Reading {
  place: number;
  /** The mean minus the level. */
  offset: number;
  /** 0 where the trials cannot tell it from the level. */
  side: number;
}

/** Margins, in target errors. A fine reading takes twice the trials of a confirmation, and a rough one a quarter. */
export const MARGIN = { rough: 2, fine: 0.7 };

const SCAN_STEPS = 16;
/** Two values that agree to six digits, or to a billionth of the range, are neighbours. */
const NEIGHBOURS = { ofValue: 1e-6, ofRange: 1e-9 };
const MOST_UNOBSERVED_TRIALS = 1000;
/** In target errors: near enough for the metric to be nearly straight, and far enough to show its slope. */
const FLANK_OFFSET = 6;
const MOST_FLANK_STEPS = 12;
const MOST_FLANK_GROWTH = 16;
const FLANK_ERROR = 1 / 4;
const FLANK_PRECISION = 1 / 8;

export class Line {
  readonly range: Range;
  readonly #search: Search;
  readonly #through: Position;
  readonly #axis: number;
  readonly #level: number;

  constructor(search: Search, through: Position, axis: number, level: number) {
    this.range = search.question.ranges[axis]!;
    this.#search = search;
    this.#through = through;
    this.#axis = axis;
    this.#level = level;
  }

  positionAt(place: number): Position {
    return this.#through.with(this.#axis, place);
  }

  /** Even steps from end to end, and the point that the line was drawn through. */
  scan(): Promise<Stop[]> {
    const { from, to } = this.range;
    const step = (to - from) / SCAN_STEPS;
    const inner = Array.from({ length: SCAN_STEPS - 1 }, (_, index) =>
      tidyPlace(this.range, from + (index + 1) * step, step / 10),
    );
    const places = new Set([from, ...inner, to, this.#through[this.#axis]!]);
    return this.#stopsAt(
      [...places].sort((a, b) => a - b),
      MARGIN.rough,
    );
  }

  async stopAt(place: number, margin: number): Promise<Stop> {
    return (await this.#stopsAt([place], margin))[0]!;
  }

  /** Each place gets trials until its side is known, or its margin is down to so many target errors. */
  async #stopsAt(places: number[], margin: number): Promise<Stop[]> {
    const search = this.#search;
    const wanted = margin * search.tolerance;
    const positions = places.map((place) => this.positionAt(place));
    const isOpen = ({ side, mean, trials, margin }: Stop) =>
      Number.isNaN(mean) ? trials < MOST_UNOBSERVED_TRIALS : side === 0 && margin > wanted;
    for (let trials = places.map(() => search.firstTrials); ; ) {
      const stops = (await search.measure(positions, trials)).map((reading) => this.#stopOf(reading));
      if (!stops.some(isOpen)) return stops;
      trials = stops.map((stop) => (isOpen(stop) ? trialsFor(stop, wanted) : stop.trials));
    }
  }

  /** Near the middle of two stops, or undefined if they are neighbours. */
  between({ place: a }: Stop, { place: b }: Stop): number | undefined {
    const { from, to } = this.range;
    const gap = Math.abs(b - a);
    const least = Math.max(NEIGHBOURS.ofValue * Math.min(Math.abs(a), to - from), NEIGHBOURS.ofRange * (to - from));
    const place = tidyPlace(this.range, (a + b) / 2, gap / 4);
    return place === a || place === b || (gap <= least && !this.range.whole) ? undefined : place;
  }

  /** Bisects for the edge of the stretch around `origin` in which `belongs` holds, and gives the stops on its two sides. */
  async flank(origin: Stop, [inner, outer]: [Stop, Stop], belongs: (stop: Stop) => boolean): Promise<[Stop, Stop]> {
    for (let step = 0; step < MOST_FLANK_STEPS; step++) {
      const isNear = outer.side !== 0 && Math.abs(outer.offset) <= FLANK_OFFSET * this.#search.tolerance;
      const isTight = Math.abs(outer.place - inner.place) <= FLANK_PRECISION * Math.abs(outer.place - origin.place);
      const place = this.between(inner, outer);
      if (isNear || isTight || place === undefined) break;
      const stop = await this.stopAt(place, MARGIN.rough);
      if (belongs(stop)) inner = stop;
      else outer = stop;
    }
    // It was left alone as soon as it looked far from the level, which overstates how far it is.
    const wanted = Math.max(MARGIN.rough * this.#search.tolerance, Math.abs(outer.offset) * FLANK_ERROR);
    if (outer.margin <= wanted || Number.isNaN(outer.mean)) return [inner, outer];
    const [again] = await this.#search.measure([outer.position], trialsFor(outer, wanted, MOST_FLANK_GROWTH));
    return [inner, this.#stopOf(again!)];
  }

  #stopOf(reading: Reading): Stop {
    const offset = reading.mean - this.#level;
    // Without the least, a metric that has no noise would have to hit the level exactly.
    const isClear = Math.abs(offset) > Math.max(this.#search.leeway(reading), this.#search.tolerance / 2);
    return { ...reading, place: reading.position[this.#axis]!, offset, side: isClear ? Math.sign(offset) : 0 };
  }
}
