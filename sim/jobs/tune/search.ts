// What every step of a search shares: the question, the readings so far, and the budget.

import type { Metric } from '../../core/documents/run.ts';
import { normalQuantile } from '../../core/stats/estimate/distributions.ts';
import { type Expectation, judgeExpectations } from '../run/stop/expectations.ts';
import type { Range } from '../vary/document.ts';
import { type Position, valuesAt } from '../vary/range.ts';
import { type Goal, lossOf } from './goal.ts';
import { type Findings, keyOf, type Request } from './tallies.ts';

/** The goal's metric at a point. */
export interface Reading extends Findings {
  position: Position;
  seed: string;
  metric: Metric | undefined;
  /** NaN if no trial observed it. */
  mean: number;
  /** The longer arm of the interval. */
  margin: number;
}

export interface Question {
  ranges: Range[];
  goal: Goal;
  expectations: Expectation[];
  confidence: number;
  budget: number;
  seed: string;
}

/** Ends a search from any depth. */
export class OutOfBudget extends Error {}

// The rest is kept for confirming whatever leads by then.
const SEARCH_SHARE = 0.75;
// A search makes dozens of decisions and cannot take one back, so each asks for more than an interval does.
const DECISIVE_ERRORS = 3;
// In a search a doubted interval only counts as wider, since most points are far enough from the goal even so.
const DOUBT_FACTOR = 3;
const MOST_FIRST_TRIALS = 32;
const LEAST_FIRST_TRIALS = 4;
const BUDGET_PER_FIRST_TRIAL = 2500;
const FIRST_TRIALS_GROWTH = 4;

export class Search {
  readonly question: Question;
  /** The target error. NaN until it is chosen. */
  tolerance = Number.NaN;
  spent = 0;
  /** How many trials a new point gets. */
  firstTrials: number;
  /** The point to confirm if the budget ends now. */
  leader: Position;
  /** How many trials would settle the rare values that lie beyond a reading; 0 if none matter. */
  trialsForTails = async (_: Reading): Promise<number> => 0;
  /** How the leader stood, as trials were spent. */
  readonly history: { spent: number; reading: Reading }[] = [];
  readonly #fulfil: (requests: Request[]) => Promise<Findings[]>;
  readonly #latest = new Map<string, Reading>();
  #seed: string;
  #seeds = 0;

  constructor(question: Question, start: Position, fulfil: (requests: Request[]) => Promise<Findings[]>) {
    this.question = question;
    this.leader = start;
    this.#fulfil = fulfil;
    this.#seed = question.seed;
    const affordable = Math.floor(question.budget / BUDGET_PER_FIRST_TRIAL);
    this.firstTrials = Math.min(Math.max(affordable, LEAST_FIRST_TRIALS), MOST_FIRST_TRIALS);
  }

  /** The seed that all points of the search share. */
  get seed(): string {
    return this.#seed;
  }

  /** The latest reading of each point of the search. */
  get readings(): Reading[] {
    return [...this.#latest.values()].filter(({ seed }) => seed === this.#seed);
  }

  freshSeed(): string {
    return `${this.question.seed}-${++this.#seeds}`;
  }

  /** For a search that its trials misled. */
  startAfresh(): void {
    this.#seed = this.freshSeed();
    this.firstTrials *= FIRST_TRIALS_GROWTH;
  }

  lead(reading: Reading): void {
    this.leader = reading.position;
    this.history.push({ spent: this.spent, reading });
  }

  /** Each point after at least so many trials. Those of another seed than the search's may use up the whole budget. */
  async measure(positions: Position[], trials: number | number[], seed = this.#seed): Promise<Reading[]> {
    const { ranges, goal, budget } = this.question;
    const asked = positions.map((position, index) => {
      const request = {
        values: valuesAt(ranges, position),
        seed,
        trials: typeof trials === 'number' ? trials : trials[index]!,
      };
      return { key: keyOf(request), position, request };
    });
    const had = (key: string) => this.#latest.get(key)?.trials ?? 0;
    const lacking = [...new Map(asked.map((it) => [it.key, it])).values()].filter(
      (it) => it.request.trials > had(it.key),
    );
    const cost = lacking.reduce((sum, { key, request }) => sum + request.trials - had(key), 0);
    if (cost > 0 && this.spent + cost > budget * (seed === this.#seed ? SEARCH_SHARE : 1)) throw new OutOfBudget();
    const found = await this.#fulfil(lacking.map(({ request }) => request));
    this.spent += cost;
    for (const [index, { key, position }] of lacking.entries()) {
      const metric = metricIn(found[index]!, goal.metric);
      this.#latest.set(key, {
        ...found[index]!,
        position,
        seed,
        metric,
        mean: metric?.mean ?? Number.NaN,
        margin: marginOf(metric),
      });
    }
    return asked.map(({ key }) => this.#latest.get(key)!);
  }

  /** How far the truth may be from a reading, for a decision of the search. */
  leeway({ margin, metric }: Reading): number {
    const errors = normalQuantile((1 + this.question.confidence) / 2);
    return margin * (DECISIVE_ERRORS / errors) * (metric?.doubt && !metric.constant ? DOUBT_FACTOR : 1);
  }
}

function metricIn({ metrics }: Findings, name: string): Metric | undefined {
  return Object.hasOwn(metrics, name) ? metrics[name] : undefined;
}

function marginOf(metric: Metric | undefined): number {
  const { mean = null, low = null, high = null } = metric ?? {};
  return mean === null || low === null || high === null ? Number.POSITIVE_INFINITY : Math.max(mean - low, high - mean);
}

/** How many trials should bring a reading's margin down to `wanted`. Few trials say little, so it grows by steps. */
export function trialsFor({ trials, margin }: Reading, wanted: number, mostGrowth = 2): number {
  const growth = 1.02 * (margin / wanted) ** 2;
  return Math.ceil(trials * Math.min(Math.max(growth, 1.05), mostGrowth));
}

// How points compare. One that meets the constraints comes before any that does not.

// Worse than any that can be measured, yet a number that sums and compares.
const UNKNOWN_SHORTFALL = 1e30;

/**
 * By how much the constraints are missed, each as a share of its bound, and the margin of that. It goes by the worse
 * end of each interval, so that the search keeps far enough inside for fresh trials to pass too.
 */
export function shortfallOf({ question }: Search, reading: Reading): { amount: number; margin: number } {
  const shortfall = { amount: 0, margin: 0 };
  for (const { metric: name, bound, holds } of question.expectations) {
    const metric = metricIn(reading, name);
    const missed = [metric?.low ?? null, metric?.high ?? null].filter((end) => end === null || !holds(end));
    if (missed.length === 0) continue;
    const scale = Math.abs(bound) || 1;
    const distances = missed.map((end) => (end === null ? UNKNOWN_SHORTFALL : Math.abs(end - bound) / scale));
    shortfall.amount += Math.max(...distances, Number.EPSILON);
    shortfall.margin += marginOf(metric) / scale;
  }
  return shortfall;
}

/** The best first. */
export function ranked(search: Search, readings: Reading[]): Reading[] {
  return readings
    .map((reading) => ({
      reading,
      short: shortfallOf(search, reading).amount,
      loss: lossOf(search.question.goal, reading.mean),
    }))
    .sort((a, b) => a.short - b.short || a.loss - b.loss || 0)
    .map(({ reading }) => reading);
}

export function verdictsOf({ question }: Search, reading: Reading) {
  return judgeExpectations(question.expectations, [reading]).map(({ point: _, ...verdict }) => verdict);
}

export function isRuledOut(search: Search, reading: Reading): boolean {
  return verdictsOf(search, reading).some(({ verdict }) => verdict === 'failed');
}

/** By the means alone. */
export function seemsAllowed({ question }: Search, reading: Reading): boolean {
  return question.expectations.every(({ metric, holds }) => holds(metricIn(reading, metric)?.mean ?? Number.NaN));
}
