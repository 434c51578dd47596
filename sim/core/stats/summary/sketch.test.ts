import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../random/random.ts';
import { histogram, percentiles } from '../estimate/shape.ts';
import { Columns } from '../record/columns.ts';
import { summariesCodec } from './codec.ts';
import { bucketsAtRanks, bucketsOf } from './sketch.ts';
import { emptySummary, mergeSummaries } from './summary.ts';

function pointOf(outcomes, points = 1) {
  const columns = new Columns(points);
  for (const [trial, outcome] of outcomes.entries()) columns.addOutcome(outcome, trial);
  return { ...emptySummary(), outcomes: columns.summarise() };
}

const summarise = (values, points) =>
  pointOf(
    values.map((x) => ({ x })),
    points,
  ).outcomes.get('x');
const sorted = (values) => [...Float64Array.from(values).sort()];
const random = createRandom('sketch');
const draw = (length, one) => Array.from({ length }, one);
const wideValue = () => Math.exp(random.normal(0, 8)) * random.pick([1, 1, -1]);
const plainPercentiles = (values) => [50, 95, 99].map((share) => sorted(values)[(values.length * share) / 100 - 1]);

const doubles = fc.double({ min: -1e150, max: 1e150, noNaN: true });
const samples = fc.array(fc.oneof(doubles, fc.integer({ min: -5, max: 300 })), { minLength: 1 });

test('percentiles are exact for few values, fine for narrow outcomes and within 0.1% for wide ones', () => {
  for (const values of [draw(5000, () => random.int(2060, 2066)), draw(5000, () => random.int(-2000, 2000) / 10)])
    expect(percentiles(summarise(values), [50, 95, 99])).toEqual(plainPercentiles(values));
  const errors = (values) => {
    const truth = plainPercentiles(values);
    return percentiles(summarise(values), [50, 95, 99]).map((value, index) => Math.abs(value / truth[index] - 1));
  };
  expect(Math.max(...errors(draw(20_000, () => random.normal(1e6, 100))))).toBeLessThan(0.25 / 1e6);
  expect(Math.max(...errors(draw(20_000, wideValue)))).toBeLessThan(0.001);
});

test('the bucket of each rank holds the value of that rank, however little room there is', () => {
  const check = (values, points) => {
    const { sketch } = summarise(values, points);
    const buckets = bucketsAtRanks(
      sketch,
      values.map((_, index) => index + 1),
    );
    expect(sorted(values).filter((value, at) => !(buckets[at].low <= value && value <= buckets[at].high))).toEqual([]);
    expect(bucketsOf(sketch).reduce((sum, { count }) => sum + count, 0)).toBe(values.length);
    return sketch;
  };
  fc.assert(
    fc.property(samples, (values) => void check(values, 1)),
    { seed: 1 },
  );
  for (const spread of [1e-13, 1e-9, 1e-5, 1])
    check(
      draw(600, () => random.normal(-1, spread)),
      1e6,
    );
  expect(check(fc.sample(doubles, { seed: 1, numRuns: 2000 }), 1e6).size).toBeLessThanOrEqual(256);
});

test('any split, merged in any order, gives the same sketches', () => {
  const points = 10_000;
  // Outcomes that only a few trials have take room from the others.
  const trials = draw(3000, (_, trial) => ({
    wide: wideValue(),
    narrow: random.normal(1e6, 100),
    ...(trial % 500 === 0 && { [`rare${trial}`]: 1 }),
  }));
  const sketches = ({ outcomes }) => ['wide', 'narrow'].map((name) => outcomes.get(name).sketch);
  const whole = sketches(pointOf(trials, points));
  const agrees = (cuts, order) => {
    const bounds = sorted([0, ...cuts, trials.length]);
    const totals = [emptySummary()];
    totals.length = points;
    for (const part of order) mergeSummaries(totals, [pointOf(trials.slice(bounds[part], bounds[part + 1]), points)]);
    expect(sketches(totals[0])).toEqual(whole);
  };
  const cuts = fc.array(fc.nat(trials.length), { minLength: 4, maxLength: 4 });
  fc.assert(fc.property(cuts, fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }), agrees), {
    seed: 1,
    numRuns: 15,
  });
});

test('a histogram holds every value, in a few round bins', () => {
  expect(histogram(summarise([2, 3, 3, 6]))).toEqual({ from: 2, width: 1, counts: [1, 2, 0, 0, 1] });
  expect(histogram(summarise([2060, 2062]))).toEqual({ from: 2060, width: 1, counts: [1, 0, 1] });
  expect(histogram(summarise([0, 0.3, 3])).counts[3]).toBe(1);
  expect(histogram(summarise(draw(20_000, () => random.normal(1e6, 100)))).width).toBeLessThanOrEqual(50);
  const holdsAll = (values) => {
    const { counts } = histogram(summarise(values));
    return counts.length <= 42 && counts.reduce((a, b) => a + b) === values.length;
  };
  fc.assert(fc.property(samples, holdsAll), { seed: 1, numRuns: 300 });
});

function stored(values, sketch) {
  const [point] = summariesCodec.encode([pointOf(values.map((x) => ({ x })))]);
  point.outcomes[0][1].sketch = sketch;
  return summariesCodec.safeParse([point]).data?.[0].outcomes.get('x').sketch;
}

test('a damaged sketch is refused', () => {
  const { sketch } = summarise([1.5, 2.5]);
  for (const damage of [{ text: sketch.text.slice(0, -1) }, { size: 1 }, { size: 1e15 }])
    expect(stored([1.5, 2.5], { ...sketch, ...damage })).toBeUndefined();
});
