// Playouts a second in whole games of tic-tac-toe, with the same number of playouts for each move that is a choice.
import { createRequire } from 'node:module';
import { createRandom, type Random } from '../../../sim/core/random/random.ts';
import { processorSeconds } from '../../gate/child/process-meters.ts';
import { check, type Group } from './measurement.ts';
import ticTacToe, { freeCells, NOBODY, winnerOf } from './tic-tac-toe.ts';

const PLAYOUTS = 500;
const PEER = 'boardgame.io';
const require = createRequire(import.meta.url);

/** By CPU time, after a warm-up. `playGame` gives the game's length, and good play makes it a draw of nine moves. */
async function rate(games: number, playGame: (game: number) => number | Promise<number>): Promise<number> {
  for (let game = 0; game < games / 3; game++) await playGame(games + game);
  const [start, lengths] = [processorSeconds(), [] as number[]];
  for (let game = 0; game < games; game++) lengths.push(await playGame(game));
  const seconds = processorSeconds() - start;
  check(lengths.filter((length) => length === 9).length >= games / 2, 'the share of games that fill the board');
  return lengths.reduce((sum, length) => sum + Math.min(length, 8) * PLAYOUTS, 0) / seconds;
}

interface Node {
  cell: number;
  untried: number[];
  children: Node[];
  visits: number;
  score: number;
}

/** UCT as one would write it for this game alone. */
function plainMove(board: number[], seat: number, random: Random): number {
  const openCells = (cells: number[]) => (winnerOf(cells) === NOBODY ? freeCells(cells) : []);
  const nodeOf = (cell: number, cells: number[]): Node => {
    return { cell, untried: openCells(cells), children: [], visits: 0, score: 0 };
  };
  const root = nodeOf(NOBODY, board);
  for (let playout = 0; playout < PLAYOUTS; playout++) {
    const [cells, path] = [board.slice(), [root]];
    let [node, turn] = [root, seat];
    while (node.untried.length === 0 && node.children.length > 0) {
      let [most, log] = [-1, Math.log(node.visits)];
      for (const child of node.children) {
        const bound = child.score / child.visits + Math.sqrt(log / child.visits);
        if (bound > most) [most, node] = [bound, child];
      }
      cells[node.cell] = turn;
      turn = 1 - turn;
      path.push(node);
    }
    if (node.untried.length > 0) {
      const cell = node.untried.splice(random.int(0, node.untried.length - 1), 1)[0]!;
      cells[cell] = turn;
      turn = 1 - turn;
      path.push(nodeOf(cell, cells));
      node.children.push(path.at(-1)!);
    }
    for (let open = openCells(cells); open.length > 0; open = openCells(cells)) {
      cells[random.pick(open)] = turn;
      turn = 1 - turn;
    }
    const winner = winnerOf(cells);
    for (let depth = 0; depth < path.length; depth++) {
      path[depth]!.visits++;
      path[depth]!.score += winner === NOBODY ? 0.5 : Number(winner !== (seat + depth) % 2);
    }
  }
  return root.children.reduce((best, child) => (child.visits > best.visits ? child : best)).cell;
}

function plainGame(game: number): number {
  const [cells, random] = [Array.from({ length: 9 }, () => NOBODY), createRandom('plain', game)];
  let length = 0;
  for (; length < 9 && winnerOf(cells) === NOBODY; length++) {
    cells[length < 8 ? plainMove(cells, length % 2, random) : cells.indexOf(NOBODY)] = length % 2;
  }
  return length;
}

async function peerGame(seed: number): Promise<number> {
  type Context = { G: { cells: number[] }; playerID: string };
  const game = {
    setup: () => ({ cells: Array.from({ length: 9 }, () => NOBODY) }),
    turn: { minMoves: 1, maxMoves: 1 },
    moves: { mark: ({ G, playerID }: Context, cell: number) => void G.cells.splice(cell, 1, Number(playerID)) },
    endIf: ({ G: { cells } }: Context) =>
      winnerOf(cells) !== NOBODY ? { winner: String(winnerOf(cells)) } : !cells.includes(NOBODY) && { draw: true },
  };
  const enumerate = ({ cells }: Context['G']) => freeCells(cells).map((cell) => ({ move: 'mark', args: [cell] }));
  // As it is deployed: otherwise it also checks every state for what cannot be sent over a network.
  process.env.NODE_ENV = 'production';
  const { MCTSBot, Simulate } = require(`${PEER}/ai`);
  const bots = new MCTSBot({ game, enumerate, seed, iterations: PLAYOUTS });
  const start = require(`${PEER}/internal`).InitializeGame({ game, numPlayers: 2 });
  const { state } = await Simulate({ game, bots, state: start, depth: 8 });
  return state.ctx.gameover ? 9 - freeCells(state.G.cells).length : 9;
}

function hasPeer(): boolean {
  try {
    return Boolean(require.resolve(PEER));
  } catch {
    console.error(`${PEER} is left out. To measure it too: npm install --no-save ${PEER}@0.50.2`);
    return false;
  }
}

const ourGame = (game: number) =>
  ticTacToe.trial!({ bot: `mcts:${PLAYOUTS}` } as never, createRandom('ours', game), undefined).steps;

export const group: Group = {
  rounds: 3,
  measurements: {
    'mcts: playouts': () => rate(300, ourGame),
    'hand-written MCTS: playouts': () => rate(300, plainGame),
    "boardgame.io's MCTSBot: playouts": () => rate(6, peerGame),
  },
  comparisons: () =>
    ['hand-written MCTS', ...(hasPeer() ? ["boardgame.io's MCTSBot"] : [])].map((name) => ({
      work: `Tic-tac-toe, ${PLAYOUTS} playouts a move`,
      unit: 'playouts/s',
      ours: 'mcts: playouts',
      against: { name, figure: `${name}: playouts` },
    })),
};
