// One parameter's range, with the others held still, and where along it the metric stands against a level.

import type { Range } from '../vary/document.ts';
import { type Position, tidyPlace, valueIn } from '../vary/range.ts';
import { lossOf } from './goal.ts';
import { type Reading, type Search, seemsAllowed, trialsFor, verdictsOf } from './search.ts';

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

// With one parameter: the values around the answer at which the metric stays within the target error of the goal.

/** An end is aimed at this share of the target error, so that most are confirmed at the first try. */
const END_AIM = 0.85;
/** The shares of the way to an estimated end that are tried, until one is confirmed. */
const END_TRIES = [1, 0.7, 0.4, 0.2];

export async function fittingRange(search: Search, answer: Reading): Promise<{ from: number; to: number }> {
  const { goal } = search.question;
  const place = answer.position[0]!;
  // An extreme is taken from the search's own trials, whose luck the other points share.
  const level =
    typeof goal.aim === 'number'
      ? goal.aim
      : (await search.measure([answer.position], answer.trials >> 2 || 1))[0]!.mean;
  const line = new Line(search, answer.position, 0, level);
  const scan = await line.scan();
  const origin = { ...scan.find((stop) => stop.place === place)!, offset: 0 };
  const betterSide = goal.aim === 'max' ? 1 : goal.aim === 'min' ? -1 : 0;
  const belongs = (stop: Stop) =>
    (stop.side === 0 || stop.side === betterSide) && !Number.isNaN(stop.mean) && seemsAllowed(search, stop);

  async function edgeAmong(outwards: Stop[]): Promise<number> {
    const first = outwards.findIndex((stop) => !belongs(stop));
    if (outwards.length === 0) return place;
    const [inner, outer] =
      first < 0
        ? [outwards.at(-1)!, outwards.at(-1)!]
        : await line.flank(origin, [outwards[first - 1] ?? origin, outwards[first]!], belongs);
    const used = typeof goal.aim === 'number' ? (answer.mean - goal.aim) * Math.sign(outer.offset) || 0 : 0;
    const room = Math.min(Math.max(END_AIM * search.tolerance - used, 0), search.tolerance);
    const edge = await edgeBetween(line, [origin, inner, outer], room);
    const allowed =
      seemsAllowed(search, outer) || Math.abs(edge - place) < Math.abs(inner.place - place) ? edge : inner.place;
    for (const reach of END_TRIES.map((share) => share * (allowed - place))) {
      const end = line.range.whole
        ? place + Math.trunc(reach)
        : tidyPlace(line.range, place + reach, Math.abs(reach) / 10);
      if (end === place || (await fits(end))) return end;
    }
    return place;
  }

  /** The metric may step anywhere between two stops, so an end must pass as the answer did, on the same fresh trials. */
  async function fits(end: number): Promise<boolean> {
    const [reading] = (await search.measure([line.positionAt(end)], answer.trials, answer.seed)) as [Reading];
    const miss = lossOf(goal, reading.mean) - (typeof goal.aim === 'number' ? 0 : lossOf(goal, answer.mean));
    const isTrusted = !reading.metric?.doubt || reading.metric.constant === true;
    return (
      isTrusted && miss <= search.tolerance && verdictsOf(search, reading).every(({ verdict }) => verdict === 'passed')
    );
  }

  const from = await edgeAmong(scan.filter((stop) => stop.place < place).reverse());
  const to = await edgeAmong(scan.filter((stop) => stop.place > place));
  return { from: valueIn(line.range, from) as number, to: valueIn(line.range, to) as number };
}

/** Along a straight line from the answer to `outer`, or from `inner` if the metric is seen to stay level that far. */
async function edgeBetween(line: Line, [origin, inner, outer]: [Stop, Stop, Stop], tolerance: number): Promise<number> {
  const rise = Math.abs(outer.offset);
  if (Number.isNaN(rise)) return inner.place;
  if (rise <= tolerance) return outer.place;
  const straight = (rise * (inner.place - origin.place)) / (outer.place - origin.place);
  const isLevel = ({ offset, margin }: Stop) => straight - Math.abs(offset) > margin;
  // It may look level by luck, so that takes a closer look.
  const closer = isLevel(inner) ? await line.stopAt(inner.place, 1) : inner;
  const start = isLevel(closer) ? closer : origin;
  const height = Math.min(Math.abs(start.offset), tolerance);
  return start.place + ((outer.place - start.place) * (tolerance - height)) / (rise - height);
}
