// Finds where a metric crosses its goal along a line. Bisection costs little while the side of each point is plain. Only
// the point where it is not gets many trials, and a step of Newton's method from there uses what they show.
import { tidyPlace } from '../vary/range.ts';
import { type Confirmed, confirm } from './confirm.ts';
import { type Line, MARGIN, type Stop } from './line.ts';
import { isRuledOut, type Reading, type Search } from './search.ts';

/** Two stops on opposite sides of the goal, the lower place first. */
export type Bracket = [Stop, Stop];

export type Crossing =
  | { found: 'answer'; confirmed: Confirmed }
  | { found: 'jump'; bracket: Bracket }
  /** `forbidden`: a constraint does not hold there. `nothing`: fresh trials did not bear the search out. */
  | { found: 'forbidden' | 'nothing' };

/** Guesses that take the place of a bisection's first few steps. */
interface Newton {
  after: Stop;
  guessFrom(stop: Stop): number;
}

const NEWTON_STEPS = 2;
const MOST_CONFIRMATIONS = 3;
/** In target errors: what rounding the answer may cost. */
const ROUNDING = 0.1;

export function bracketsIn(scan: Stop[]): Bracket[] {
  // The range cannot go on to where the side of an end is plain, so its mean decides.
  const telling = scan.filter(
    ({ side, offset }, index) => side !== 0 || (index % (scan.length - 1) === 0 && !Number.isNaN(offset)),
  );
  return telling
    .slice(1)
    .flatMap((stop, index): Bracket[] => (stop.offset * telling[index]!.offset < 0 ? [[telling[index]!, stop]] : []));
}

/** Whether the interval holds the goal, or lies wholly within the target error of it. */
export function hitsGoal({ question, tolerance }: Search, { mean, margin, metric }: Reading): boolean {
  const aim = question.goal.aim as number;
  return (metric!.low! <= aim && aim <= metric!.high!) || Math.abs(mean - aim) + margin <= tolerance;
}

export async function findCrossing(search: Search, line: Line, given: Bracket): Promise<Crossing> {
  const rough = await bisect(search, line, given, MARGIN.rough);
  if (!rough.stop) return { found: 'jump', bracket: rough.bracket };
  if (Number.isNaN(rough.stop.mean) || isRuledOut(search, rough.stop)) return { found: 'forbidden' };
  const flanks: Stop[] = [];
  for (const end of rough.bracket) {
    const [, outer] = await line.flank(rough.stop, [rough.stop, end], ({ side }) => side === 0);
    flanks.push(outer.offset * end.offset > 0 ? outer : end);
  }
  const [low, high] = flanks as Bracket;
  const slope = (high.offset - low.offset) / (high.place - low.place);
  const tidy = (place: number) =>
    tidyPlace(
      line.range,
      Math.min(Math.max(place, low.place), high.place),
      Math.abs((ROUNDING * search.tolerance) / slope),
    );
  const rootFrom = (place: number, mean: number) => place - (mean - (search.question.goal.aim as number)) / slope;

  const guessFrom = ({ place, mean }: Stop) => tidy(rootFrom(place, mean));
  const fine = await bisect(search, line, [low, high], MARGIN.fine, { after: rough.stop, guessFrom });
  if (!fine.stop) return { found: 'jump', bracket: fine.bracket };
  if (Number.isNaN(fine.stop.mean)) return { found: 'forbidden' };
  // A confirmation that fails is still evidence, so the next guess is the mean of all, by their trials.
  let [root, trials] = [rootFrom(fine.stop.place, fine.stop.mean), fine.stop.trials];
  for (let attempt = 0; attempt < MOST_CONFIRMATIONS; attempt++) {
    const place = tidy(root);
    const confirmed = await confirm(search, line.positionAt(place));
    if (confirmed.isSound && !confirmed.meetsConstraints) return { found: 'forbidden' };
    if (!confirmed.isSound || hitsGoal(search, confirmed)) return { found: 'answer', confirmed };
    trials += confirmed.trials;
    root += ((rootFrom(place, confirmed.mean) - root) * confirmed.trials) / trials;
  }
  return { found: 'nothing' };
}

/** Ends at a stop whose side cannot be told, or with none when the bracket holds no more places. */
async function bisect(search: Search, line: Line, [low, high]: Bracket, margin: number, newton?: Newton) {
  for (let step = 0, last = newton?.after; ; step++) {
    const guess = step < NEWTON_STEPS && last ? newton?.guessFrom(last) : undefined;
    const place = guess !== undefined && guess > low.place && guess < high.place ? guess : line.between(low, high);
    if (place === undefined) return { stop: undefined, bracket: [low, high] as Bracket };
    search.leader = line.positionAt(place);
    last = await line.stopAt(place, margin);
    search.lead(last);
    if (last.side === 0) return { stop: last, bracket: [low, high] as Bracket };
    if (last.offset * low.offset > 0) low = last;
    else high = last;
  }
}
