// The stops of `shufflekit demo`: ordinary runs and checks, with plain titles and an answer for a newcomer.
import type { PropsDocument } from '../props/document.ts';
import type { Presentation } from '../sim/core/documents/presentation.ts';
import type { RunDocument } from '../sim/core/documents/run.ts';
import { formatEstimate } from '../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber } from '../sim/core/text/numbers.ts';
import type { RunOptions } from '../sim/jobs/run/options.ts';

interface Stop {
  title: string;
  options: RunOptions & { model: string };
  /** What to say in place of the model's own words. */
  words?(run: RunDocument): Presentation;
}

const LEAST_SOUND_P_VALUE = 0.001;
const [CAP, NO_CAP] = [5000, 100_000];
const CAP_OUTCOMES = ['arrivalRate', 'stuckZombies', 'cappedSearches'];

export const STOPS: Stop[] = [
  {
    title: 'Is the dealer fair? 100 million poker hands',
    options: { model: 'poker', trials: 1e8 },
    words({ results: [point], presentation }) {
      const { pValue = 0 } = point!.fit?.category ?? {};
      if (pValue < LEAST_SOUND_P_VALUE) return {};
      return {
        headline: `The dealer is fair: in ${formatFixed(point!.trials)} seven-card hands, each kind came up as often as the exact odds say.`,
        outcomes: { category: { ...presentation?.outcomes?.category, label: 'Kind of hand' } },
        notes: [`A chi-square test of the counts gives p = ${formatNumber(pValue, 2)}; below 0.001 would be suspect.`],
      };
    },
  },
  {
    title: 'How does the player fare? 10,000 zombie swarms on small maps',
    options: { model: 'arena', trials: 10_000 },
  },
  {
    title: "What does A*'s search cap cost? Two zombie AIs cross a large map",
    options: {
      model: 'arena',
      trials: 30,
      // Nobody is hurt and there is time to walk the whole map, so only pathfinding decides who arrives.
      params: {
        seconds: 150,
        rounds: 1,
        map: { width: 192, height: 192, generator: 'rooms', seed: 1 },
        zombies: { count: 5, speed: 160, damage: 0 },
        player: { bot: 'still' },
        path: { repathSeconds: 3 },
      },
      sweep: { ai: ['classic', 'robust'], 'path.maxIterations': [CAP, NO_CAP] },
    },
    words({ results, presentation }) {
      const [capped, uncapped, robust] = results.map(({ metrics }) =>
        formatEstimate(metrics.arrivalRate!, { percent: true }),
      );
      const outcomes = Object.entries(presentation?.outcomes ?? {}).map(([name, info]) => [
        name,
        { ...info, featured: CAP_OUTCOMES.includes(name) },
      ]);
      return {
        headline:
          `When A* gives up after ${formatFixed(CAP)} nodes, ${capped!.value} of classic zombies reach the player (${capped!.interval}), ` +
          `against ${uncapped!.value} when it may finish. The robust AI, under the same cap, brings ${robust!.value}.`,
        outcomes: Object.fromEntries(outcomes),
      };
    },
  },
];

export interface Check {
  field: 'proof' | 'search';
  title: string;
  example: string;
  options: { runs?: number; states?: number; params?: Record<string, unknown>; filter?: string[] };
  /** Nothing unless the check came out as the tour expects, and then the usual verdict stands. */
  headline(document: PropsDocument): string | undefined;
}

export const CHECKS: Check[] = [
  {
    field: 'proof',
    title: 'Can a level be proved sound? A quest with keys and doors',
    example: 'examples/quest.ts',
    // The proof visits every state, so random plays add nothing to it.
    options: { runs: 1, filter: ['owed', 'stays reachable'] },
    headline: ({ states, properties }) =>
      states && properties.every(({ proved }) => proved)
        ? `Yes. In all ${formatCount(states, 'state')} that a player can reach, with any moves and any luck, keys are never owed, and no soft-lock bars the way to the exit.`
        : undefined,
  },
  {
    field: 'search',
    title: 'Can a bug be found? A dungeon crawl with one planted deep inside',
    example: 'examples/crypt.ts',
    // This game has too many states for a proof, so none is tried.
    options: { params: { bug: true }, filter: ['health'], states: 0 },
    headline({ properties }) {
      const { name, failure } = properties.find((it) => it.failure?.reason === 'falsified') ?? {};
      const moves = failure?.moves;
      if (moves?.at(-1) !== 'pray') return undefined;
      return `Yes. A hero who has been revived can pay more for a prayer than they have: ${formatCount(moves.length, 'move')} break the rule "${name}".`;
    },
  },
];
