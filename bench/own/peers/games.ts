// A game under the runner, against the same rules and checks in a bare loop that keeps only two totals.

import { createRandom } from '../../../sim/core/random/random.ts';
import { builtFile } from '../../../sim/host/installation.ts';
import { rules } from './light-game.ts';
import { check, type Group, timeCommand, timed } from './measurement.ts';

const PLAYS = 500_000;

function bareLoop(plays: number): { steps: number; gold: number } {
  const random = createRandom('bare');
  const totals = { steps: 0, gold: 0 };
  for (let play = 0; play < plays; play++) {
    const state = rules.start();
    for (let step = 0; step < rules.maxSteps && state.health > 0; step++) {
      rules.step(state, random.pick(rules.moves()), random);
      check(state.health >= 0 && state.health <= 100 && state.gold >= 0, 'the state of the bare loop');
      totals.steps++;
    }
    totals.gold += state.gold;
  }
  return totals;
}

function runnerRate(): number {
  const [{ results }, seconds] = timeCommand(
    'run',
    builtFile('bench/own/peers/light-game.js'),
    '--trials',
    PLAYS,
    '--workers',
    1,
  );
  const { metrics, violations } = results[0]!;
  const plainGold = bareLoop(20_000).gold / 20_000;
  check(violations.length === 0 && Math.abs(metrics.gold!.mean! / plainGold - 1) < 0.02, 'the gold of the light game');
  return metrics.steps!.sum / seconds;
}

function bareRate(): number {
  const [{ steps }, seconds] = timed(() => bareLoop(PLAYS));
  return steps / seconds;
}

export const group: Group = {
  rounds: 3,
  measurements: { 'light game: steps': runnerRate, 'bare loop: steps': bareRate },
  comparisons: () => [
    {
      work: 'A light game, with two invariants and three curves',
      unit: 'steps/s',
      ours: 'light game: steps',
      against: { name: 'A bare loop with the same checks', figure: 'bare loop: steps' },
    },
  ],
};
