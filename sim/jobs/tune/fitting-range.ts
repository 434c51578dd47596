// With one parameter: the values around the answer at which the metric stays within the target error of the goal.
import { tidyPlace, valueIn } from '../vary/range.ts';
import { Line, type Stop } from './line.ts';
import type { Reading, Search } from './search.ts';
import { seemsAllowed } from './standing.ts';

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
    const edge = await edgeBetween(line, [origin, inner, outer], search.tolerance);
    const allowed =
      seemsAllowed(search, outer) || Math.abs(edge - place) < Math.abs(inner.place - place) ? edge : inner.place;
    return line.range.whole
      ? place + Math.trunc(allowed - place)
      : tidyPlace(line.range, allowed, Math.abs(allowed - place) / 10);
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
