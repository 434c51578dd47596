// Pig: roll a die as often as you dare. Hold, and the pot is yours; roll a 1, and it is lost.
//   shufflekit run examples/pig.ts --set bot=hold20
//   shufflekit run examples/pig.ts --set seats=mcts:200,hold20 --trials 200
import { defineGame, type Shape, z } from 'shufflekit';

type Race = { scores: number[]; pot: number; turn: number };

const holdAt =
  (enough: number) =>
  ({ scores, pot, turn }: Race, _moves: unknown, _random: unknown, { target }: { target: number }) =>
    pot >= enough || scores[turn]! + pot >= target ? 'hold' : 'roll';

export default defineGame({
  name: 'pig',
  params: z.object({
    target: z.int().min(1).default(100).describe('The score that wins'),
    players: z.int().min(2).max(8).default(2),
    headStart: z.int().min(0).default(0).describe('The points that each later seat starts with'),
  }),
  maxSteps: 10_000,
  players: ({ players }) => players,
  hidden: 'nothing',

  start: ({ players, headStart }): Race => ({
    scores: Array.from({ length: players }, (_, seat) => (seat === 0 ? 0 : headStart)),
    pot: 0,
    turn: 0,
  }),
  turn: ({ turn }) => turn,
  // Whoever has enough to win holds, which keeps the states finite.
  moves: ({ scores, pot, turn }, { target }) => (scores[turn]! + pot >= target ? ['hold'] : ['roll', 'hold']),
  step(state, move, random) {
    const die = move === 'roll' ? random.int(1, 6) : 0;
    if (die > 1) {
      state.pot += die;
      return;
    }
    if (move === 'hold') state.scores[state.turn]! += state.pot;
    state.pot = 0;
    state.turn = (state.turn + 1) % state.scores.length;
  },
  isOver: ({ scores }, { target }) => scores.some((score) => score >= target),
  payoffs: ({ scores }, { target }) => scores.map((score) => (score >= target ? 1 : 0)),

  bots: { hold10: holdAt(10), hold20: holdAt(20), hold25: holdAt(25) },

  observe: ({ scores, pot }) => ({ score: { ...scores } as Record<number, number>, pot }),
  draw: ({ scores, pot, turn }, { target }) =>
    scores.flatMap((score, seat): Shape[] => {
      const [row, unit] = [{ type: 'rect', y: 12 * seat, height: 8 } as const, 100 / target];
      return [
        { ...row, x: 0, width: 100, color: 'gray', opacity: 0.2 },
        { ...row, x: 0, width: score * unit, color: 'steelblue' },
        { ...row, x: score * unit, width: seat === turn ? pot * unit : 0, color: 'orange' },
      ];
    }),
});
