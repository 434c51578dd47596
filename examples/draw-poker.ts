// Five-card draw for two, with hidden hands: each swaps cards once, and then there is one round of bets.
//   shufflekit run examples/draw-poker.ts --set seats=mcts:200,steady --trials 2000
import { defineGame, type Shape } from 'shufflekit';
import { type Card, categoryOf, evaluate, formatCards } from 'shufflekit/poker';

const DECK = Array.from({ length: 52 }, (_, card) => card);
const [ANTE, BET] = [1, 2];

type Move = 'stand' | 'swap 1' | 'swap 2' | 'swap 3' | 'check' | 'bet' | 'call' | 'fold';
interface Table {
  hands: Card[][];
  discards: Card[][];
  deck: Card[];
  stakes: number[];
  /** Everyone sees these. */
  said: Move[];
}

const rankOf = (card: Card) => card >> 2;
const alike = (hand: Card[], card: Card) => hand.filter((other) => rankOf(other) === rankOf(card)).length;
/** The lowest unpaired card first. */
const worstFirst = (hand: Card[]) => hand.toSorted((a, b) => alike(hand, a) - alike(hand, b) || a - b);
const seatOf = ({ said }: Table) => said.length % 2;

function winnerOf(table: Table): number | undefined {
  if (table.said.at(-1) === 'fold') return seatOf(table);
  const lead = evaluate(table.hands[0]!) - evaluate(table.hands[1]!);
  return lead === 0 ? undefined : Number(lead < 0);
}

export default defineGame({
  name: 'draw-poker',
  players: 2,
  start(_, random): Table {
    const deck = random.shuffle(DECK);
    const hands = [deck.splice(-5), deck.splice(-5)];
    return { hands, discards: [[], []], deck, stakes: [ANTE, ANTE], said: [] };
  },
  turn: seatOf,
  moves({ said }): Move[] {
    if (said.length < 2) return ['stand', 'swap 1', 'swap 2', 'swap 3'];
    return said.at(-1) === 'bet' ? ['call', 'fold'] : ['check', 'bet'];
  },
  step(table, move) {
    const seat = seatOf(table);
    if (move.startsWith('swap')) {
      const [hand, count] = [worstFirst(table.hands[seat]!), Number(move.at(-1))];
      table.discards[seat] = hand.splice(0, count, ...table.deck.splice(-count));
      table.hands[seat] = hand;
    }
    if (move === 'bet' || move === 'call') table.stakes[seat]! += BET;
    table.said.push(move);
  },
  isOver: ({ said }) => said.length >= 4 && said.at(-1) !== 'bet',
  payoffs(table) {
    const [winner, won] = [winnerOf(table), Math.min(...table.stakes)];
    return [0, 1].map((seat) => (winner === undefined ? 0 : seat === winner ? won : -won));
  },

  // A seat has seen its own hand and discards. Every other card could be anywhere, the deck's order included.
  hidden(table, seat, random) {
    const [hand, discards] = [table.hands[1 - seat]!, table.discards[1 - seat]!];
    table.deck = random.shuffle([...hand, ...discards, ...table.deck]);
    table.hands[1 - seat] = table.deck.splice(0, hand.length);
    table.discards[1 - seat] = table.deck.splice(0, discards.length);
    return table;
  },

  bots: {
    steady(table, moves) {
      const hand = table.hands[seatOf(table)]!;
      const paired = hand.filter((card) => alike(hand, card) > 1);
      const isMade = paired.length === 0 ? categoryOf(evaluate(hand)) !== 'highCard' : paired.length === 5;
      if (moves.includes('stand')) return isMade ? 'stand' : (`swap ${Math.min(5 - paired.length, 3)}` as Move);
      if (moves.includes('call')) return isMade || paired.length > 0 ? 'call' : 'fold';
      return isMade || paired.length > 2 || paired.some((card) => rankOf(card) >= 7) ? 'bet' : 'check';
    },
    // It would never lose a bet, if the other hand that it sees were the real one.
    peeker(table, moves) {
      const isAhead = winnerOf(table) === seatOf(table);
      if (moves.includes('stand')) return isAhead ? 'stand' : 'swap 3';
      return moves.includes('call') ? (isAhead ? 'call' : 'fold') : isAhead ? 'bet' : 'check';
    },
  },

  invariants: {
    'every card is in one place': ({ hands, discards, deck }) =>
      new Set([...hands.flat(), ...discards.flat(), ...deck]).size === DECK.length,
  },
  outcome: ({ said }) => ({ showdown: said.at(-1) !== 'fold' }),
  observe: ({ stakes }) => ({ pot: stakes[0]! + stakes[1]! }),
  draw: ({ hands, stakes }) =>
    hands.flatMap((hand, seat): Shape[] => [
      { type: 'rect', x: 0, y: 3 * seat, width: 20, height: 2.5, color: 'darkgreen' },
      { type: 'text', x: 7, y: 3 * seat + 1.25, size: 1.2, color: 'white', text: formatCards(worstFirst(hand)) },
      { type: 'text', x: 17, y: 3 * seat + 1.25, size: 1, color: 'gold', text: `stake ${stakes[seat]}` },
    ]),
});
