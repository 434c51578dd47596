import { defineGame } from '../../../sim/game/define-game.ts';

// biome-ignore format: rows, columns, diagonals
const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]] as const;
export const NOBODY = -1;

export interface Board {
  cells: number[];
  turn: number;
}

export function winnerOf(cells: readonly number[]): number {
  for (const line of LINES) {
    const seat = cells[line[0]]!;
    if (seat !== NOBODY && seat === cells[line[1]] && seat === cells[line[2]]) return seat;
  }
  return NOBODY;
}

export function freeCells(cells: readonly number[]): number[] {
  const free = [];
  for (let cell = 0; cell < 9; cell++) if (cells[cell] === NOBODY) free.push(cell);
  return free;
}

export default defineGame({
  name: 'tic-tac-toe',
  players: 2,
  hidden: 'nothing',
  start: (): Board => ({ cells: Array.from({ length: 9 }, () => NOBODY), turn: 0 }),
  turn: ({ turn }) => turn,
  moves: ({ cells }) => freeCells(cells),
  step(board, cell) {
    board.cells[cell] = board.turn;
    board.turn = 1 - board.turn;
  },
  isOver: ({ cells }) => winnerOf(cells) !== NOBODY || !cells.includes(NOBODY),
  payoffs({ cells }) {
    const winner = winnerOf(cells);
    return winner === NOBODY ? [0.5, 0.5] : [1 - winner, winner];
  },
});
