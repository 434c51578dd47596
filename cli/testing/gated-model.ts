import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './shufflekit.ts';

// Its trials wait at a gate that the test moves, so a fault always strikes in the middle of a run, on any machine.
const SOURCE = `
import { readFileSync, writeFileSync } from 'node:fs';
import { createRandom, defineModel, z } from 'shufflekit';

const gate = process.env.GATE;
const nap = new Int32Array(new SharedArrayBuffer(4));
const trialOf = new Map(Array.from({ length: 3000 }, (_, trial) => [createRandom('s', trial).float(), trial]));
function isShut(trial: number) {
  try {
    return trial >= Number(readFileSync(gate!, 'utf8'));
  } catch {
    return false;
  }
}

export default defineModel({
  name: 'gated',
  params: z.object({ spread: z.number().default(1) }),
  trial({ spread }, random) {
    const trial = trialOf.get(random.float())!;
    while (gate && trial % 100 === 50 && isShut(trial)) {
      writeFileSync(gate + '.waiting.' + process.pid, '');
      Atomics.wait(nap, 0, 0, 20);
    }
    const size = random.normal(5, spread);
    return { size, large: size > 6, side: random.pick(['left', 'right']) };
  },
  invariants: { 'size is finite': ({ size }) => Number.isFinite(size) },
});
`;

export function gatedModel() {
  const folder = scratch({ 'gated.ts': SOURCE });
  const gate = join(folder, 'gate');
  const waiting = ({ child }) => `${gate}.waiting.${child.pid}`;
  return {
    folder,
    path: join(folder, 'gated.ts'),
    args: ['run', join(folder, 'gated.ts'), '--seed', 's', '--trials', 3000, '--sweep', 'spread=1,2'],
    env: { GATE: gate },
    shutAt: (trial) => writeFileSync(gate, String(trial)),
    open: () => rmSync(gate),
    isWaiting: (started) => existsSync(waiting(started)),
    savedTrials: (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).trials : 0),
  };
}
