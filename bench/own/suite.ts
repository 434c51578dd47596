// shufflekit's own suite. Each case imports its engine in its setup, so that a process loads only what it times.
// After changing the amount of work on purpose: shufflekit bench counts --built-in --baseline bench/counts.json --update

import { defineModel } from '../../sim/core/model/model.ts';
import { createRandom } from '../../sim/core/random/random.ts';
import type { ArenaOptions, ArenaOutcome } from '../../sim/engines/arena/index.ts';
import type { Algorithm } from '../../sim/engines/path/index.ts';
import type { RuleOptions } from '../../sim/engines/poker/variants/rules.ts';
import { type BenchCase, type BenchSuite, defineBench } from '../gate/define-bench.ts';

const CARDS = 7;
// Enough that the processor cannot learn the branches by heart.
const HANDS = 10_000;
const DEALS = 32_768;

function evaluating(options: RuleOptions): BenchCase<() => number> {
  return {
    async setup() {
      const { evaluate } = await import('../../sim/engines/poker/evaluate/evaluate.ts');
      const { deckCards, parseRules } = await import('../../sim/engines/poker/variants/rules.ts');
      const [rules, random] = [parseRules(options), createRandom('hands')];
      const deck = deckCards(rules);
      const hands = Array.from({ length: HANDS }, () => random.shuffle(deck).slice(0, CARDS));
      return () => {
        let best = 0;
        for (const hand of hands) best = Math.max(best, evaluate(hand, rules));
        return best;
      };
    },
    run: (evaluateAll) => evaluateAll(),
    unit: 'hands',
    unitsPerCall: HANDS,
  };
}

function dealing(options: RuleOptions): BenchCase<() => unknown> {
  return {
    async setup() {
      const { Dealer } = await import('../../sim/engines/poker/dealer.ts');
      const { parseRules } = await import('../../sim/engines/poker/variants/rules.ts');
      const [dealer, random] = [new Dealer(CARDS, parseRules(options)), createRandom('deals')];
      return () => dealer.countTiers(random, DEALS);
    },
    run: (dealBlock) => dealBlock(),
    unit: 'deals',
    unitsPerCall: DEALS,
  };
}

const SHOWDOWNS = 16_384;

function sampling(players: string): BenchCase<() => unknown> {
  return {
    async setup() {
      const { Sampler } = await import('../../sim/engines/poker/equity/sampled/sampler.ts');
      const { parseSituation } = await import('../../sim/engines/poker/equity/situation.ts');
      const [sampler, random] = [new Sampler(parseSituation({ players })), createRandom('showdowns')];
      return () => sampler.play(random, SHOWDOWNS);
    },
    run: (playBlock) => playBlock(),
    unit: 'showdowns',
    unitsPerCall: SHOWDOWNS,
  };
}

/** A whole question on one thread, from its text to the totals of every slice. */
function enumerating(players: string): BenchCase<() => unknown> {
  return {
    async setup() {
      const { exactWork } = await import('../../sim/engines/poker/equity/exact/exact.ts');
      const { parseSituation } = await import('../../sim/engines/poker/equity/situation.ts');
      return () => {
        const work = exactWork(parseSituation({ players }));
        const totalsOf = work.start();
        return Array.from({ length: work.slices }, (_, slice) => totalsOf(slice));
      };
    },
    run: (answer) => answer(),
    unit: 'answers',
  };
}

const SIDE_CELLS = 128;
const BLOCK_CELLS = 4;
const WALL_SHARE = 0.25;
const QUERIES = 32;

/** Searches between random floor cells of a map of square blocks. */
function searching(algorithm: Algorithm): BenchCase<() => Record<string, number>> {
  return {
    async setup() {
      const { createGrid, isWall, Pathfinder } = await import('../../sim/engines/path/index.ts');
      const random = createRandom('path');
      const blocks = createGrid(SIDE_CELLS / BLOCK_CELLS, SIDE_CELLS / BLOCK_CELLS, () => random.chance(WALL_SHARE));
      const blockOf = (cell: number) => Math.floor(cell / BLOCK_CELLS);
      const grid = createGrid(SIDE_CELLS, SIDE_CELLS, (x, y) => isWall(blocks, blockOf(x), blockOf(y)));
      const floor = [...grid.walls.keys()].filter((cell) => grid.walls[cell] === 0);
      const pointOf = (cell: number) => ({ x: cell % SIDE_CELLS, y: Math.floor(cell / SIDE_CELLS) });
      const randomPoint = () => pointOf(random.pick(floor));
      const queries = Array.from({ length: QUERIES }, () => ({ from: randomPoint(), to: randomPoint() }));
      const pathfinder = new Pathfinder(grid, { algorithm });
      return () => {
        const counts = { found: 0, nodesExpanded: 0 };
        for (const { from, to } of queries) {
          if (pathfinder.search(from.x, from.y, to.x, to.y) === 'found') counts.found++;
          counts.nodesExpanded += pathfinder.iterations;
        }
        return counts;
      };
    },
    run: (searchAll) => searchAll(),
    counts: (searchAll) => searchAll(),
    unit: 'queries',
    unitsPerCall: QUERIES,
  };
}

const SCENARIOS = 4;
// The arena has many functions to optimise, and some run only once in a scenario.
const WARMUP_SECONDS = 0.4;

function playing(options: ArenaOptions): BenchCase<() => ArenaOutcome[]> {
  return {
    async setup() {
      const { arenaParamsSchema } = await import('../../sim/engines/arena/params.ts');
      const { Scenario } = await import('../../sim/engines/arena/world/simulation.ts');
      const { prepareArena } = await import('../../sim/engines/arena/setup.ts');
      const arena = prepareArena(arenaParamsSchema.parse(options));
      return () =>
        Array.from({ length: SCENARIOS }, (_, trial) => new Scenario(arena, createRandom('arena', trial)).finish());
    },
    run: (play) => play(),
    counts(play) {
      const outcomes = play();
      return {
        zombieSteps: outcomes.reduce((sum, { zombieSteps }) => sum + zombieSteps, 0),
        searches: outcomes.reduce((sum, { searches }) => sum + searches, 0),
        peakIterations: Math.max(...outcomes.map(({ peakIterations }) => peakIterations)),
      };
    },
    unit: 'scenarios',
    unitsPerCall: SCENARIOS,
    warmupSeconds: WARMUP_SECONDS,
  };
}

const TRIALS = 100_000;

// With next to nothing to do in a trial, the time is the runner's own: streams, summaries, merging and intervals.
const die = defineModel({
  name: 'die',
  trial(_, random) {
    const roll = random.int(1, 6);
    return { roll, six: roll === 6, parity: roll % 2 ? 'odd' : 'even' };
  },
});

const suite: BenchSuite = {
  'poker: evaluate': evaluating({}),
  'poker: evaluate wild': evaluating({ wild: '2' }),
  'poker: deal': dealing({}),
  'poker: deal wild': dealing({ wild: '2' }),
  'equity: sampled': sampling('AhKh vs random'),
  'equity: exact hands': enumerating('AhKh vs QsQd'),
  'equity: exact ranges': enumerating('QQ+,AKs vs 22+,A2s+'),
  'path: astar': searching('astar'),
  'path: jps': searching('jps'),
  'path: flow': searching('flow'),
  'arena: classic': playing({ ai: 'classic', player: { bot: 'still' } }),
  'arena: robust': playing({ ai: 'robust', player: { bot: 'still' } }),
  'arena: combat': playing({ ai: 'classic', player: { bot: 'kite' } }),
  ...defineBench({
    'runner: overhead': {
      setup: () => import('../../sim/jobs/run/run.ts'),
      run: ({ run }) => run({ model: die, trials: TRIALS, seed: 'runner', workers: 1 }),
      unit: 'trials',
      unitsPerCall: TRIALS,
    },
  }),
};

export default suite;
