// Games whose ratings and whose moves' worth are known.
import type { Random } from '../../../sim/core/random/random.ts';
import { defineGame } from '../../../sim/game/define-game.ts';
import { run, tournament } from '../../../sim/public-jobs.ts';
import type { SeededStudy } from './repeat.ts';

const gumbel = (random: Random): number => -Math.log(random.exponential());

/**
 * Each seat names its bot, whose form that day is its strength plus a Gumbel draw, and the best form wins. Of two, that
 * gives Elo's odds exactly. With `byBot` a bot has one draw for the whole deal, so that all its plays move together.
 */
export function formGame(ratings: Record<string, number>, { byBot = false, players = 2 } = {}) {
  const names = Object.keys(ratings);
  return defineGame({
    name: 'form',
    players,
    start: (_, random) => ({ luck: names.map(() => gumbel(random)), forms: [] as number[] }),
    turn: ({ forms }) => forms.length,
    moves: () => names,
    step({ luck, forms }, bot, random) {
      const own = byBot ? luck[names.indexOf(bot)]! : gumbel(random.substream(`${bot} ${forms.length}`));
      forms.push((ratings[bot]! * Math.LN10) / 400 + own);
    },
    isOver: ({ forms }) => forms.length === players,
    payoffs: ({ forms }) => forms,
    bots: Object.fromEntries(names.map((name) => [name, () => name])),
  });
}

/** Three picks from three cards on offer, and a roll of dice. Only who is far ahead is offered the crown, a plain card. */
export function draftGame(points: Record<string, number>) {
  const cards = Object.keys(points).filter((card) => card !== 'crown');
  return defineGame({
    name: 'draft',
    players: 2,
    start: (_, random) => ({
      scores: [random.int(0, 12), random.int(0, 12)],
      picks: 0,
      offer: random.sample(cards, 3),
    }),
    turn: ({ picks }) => picks % 2,
    moves: ({ scores, picks, offer }) =>
      scores[picks % 2]! > scores[1 - (picks % 2)]! + 3 ? ['crown', ...offer] : offer,
    step(state, card, random) {
      state.scores[state.picks++ % 2]! += points[card]! + random.int(0, 3);
      state.offer = random.sample(cards, 3);
    },
    isOver: ({ picks }) => picks === 6,
    payoffs: ({ scores: [one, other] }) => [(1 + Math.sign(one! - other!)) / 2, (1 + Math.sign(other! - one!)) / 2],
    bots: { vain: (_, moves, random) => (moves.includes('crown') ? 'crown' : random.pick(moves)) },
  });
}

/** `truth` averages 0. `missed` is the share of the ratings whose interval misses, and `worst` is for the last bot's. */
function rating(name: string, truth: number[], trials: number, options = {}): SeededStudy {
  const bots = truth.map((_, index) => `bot${index}`);
  const model = formGame(Object.fromEntries(bots.map((bot, index) => [bot, truth[index]!])), options);
  const truthOf = (bot: string) => truth[bots.indexOf(bot)]!;
  async function once(seed: string) {
    const { ratings, seats, cycles } = await tournament({ model, bots, trials, seed });
    const misses = ratings.filter(({ bot, low, high }) => low! > truthOf(bot) || high! < truthOf(bot));
    return {
      missed: misses.length / bots.length,
      worst: misses.some(({ bot }) => bot === bots.at(-1)),
      parted: ratings.some(({ bot, tied }) =>
        bots.some((it) => it !== bot && truthOf(it) === truthOf(bot) && !tied.includes(it)),
      ),
      edge: seats.some(({ significant }) => significant),
      cycle: cycles.length > 0,
    };
  }
  return {
    name: `tournament: ${name}`,
    runs: 500,
    once,
    most: { missed: 0.065, parted: 0.07, edge: 0.07, cycle: 0.01 },
  };
}

/** Every card but those in `planted` is worth 2 points. */
function moves(name: string, planted: Record<string, number>): SeededStudy {
  const model = draftGame({ ...Object.fromEntries([...'abcdefgh', 'crown'].map((card) => [card, 2])), ...planted });
  async function once(seed: string) {
    const { results } = await run({ model, by: 'move', params: { bot: 'vain' }, trials: 2000, seed });
    const named = results[0]!.moves!.filter(({ verdict }) => verdict).map(({ move }) => move);
    return {
      overlooked: Object.keys(planted).some((card) => !named.includes(card)),
      accused: named.some((card) => !(card in planted)),
    };
  }
  return { name: `by move: ${name}`, runs: 100, once, most: { overlooked: 0.05, accused: 0.05 } };
}

export const BALANCE: SeededStudy[] = [
  rating('4 bots, 200 deals', [150, 50, -50, -150], 200),
  rating('the same, each with one form a deal', [150, 50, -50, -150], 200, { byBot: true }),
  rating('8 bots far apart, 30 deals', [525, 375, 225, 75, -75, -225, -375, -525], 30),
  rating('one that hardly ever wins, 100 deals', [300, 300, -600], 100),
  rating('2 equal bots, 200 deals', [0, 0], 200),
  rating('5 equal bots, one form a deal, 100 deals', [0, 0, 0, 0, 0], 100, { byBot: true }),
  rating('3 equal bots at 3 seats, 100 deals', [0, 0, 0], 100, { players: 3 }),
  moves('equal cards, one held by winners', {}),
  moves('an overpowered card among them', { dragon: 6 }),
  moves('a worthless card among them', { pebble: -2 }),
];
