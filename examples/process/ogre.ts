// A game in another process, over JSON lines. For your own, change the command and what the lines hold.
//   shufflekit run examples/process/ogre.ts --sweep bot=random,careful
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { defineGame } from 'shufflekit';

interface View {
  health: number;
  ogre: number;
  moves: string[];
}

function startEngine() {
  const script = fileURLToPath(new URL('engine.mjs', import.meta.url));
  const child = spawn(process.execPath, [script], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function ask(order: object): Promise<View> {
    child.stdin.write(`${JSON.stringify(order)}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error('the engine has stopped');
    return JSON.parse(value);
  }
  return { ask, stop: () => child.kill() };
}

export default defineGame({
  name: 'ogre',
  defaultTrials: 100,
  async start(_, random) {
    const engine = startEngine();
    // The engine's luck must come from the trial's.
    return { engine, view: await engine.ask({ seed: random.int(1, 2 ** 31 - 2) }) };
  },
  moves: ({ view }) => view.moves,
  async step(state, move) {
    state.view = await state.engine.ask({ move });
  },
  close: ({ engine }) => engine.stop(),
  isOver: ({ view }) => view.health <= 0 || view.ogre <= 0,
  invariants: { 'health is at most 20': ({ view }) => view.health <= 20 },
  observe: ({ view: { health, ogre } }) => ({ health, ogre }),
  outcome: ({ view }) => ({ won: view.ogre <= 0 }),
  bots: { careful: ({ view }, moves) => (view.health <= 12 ? moves.at(-1)! : 'attack') },
});
