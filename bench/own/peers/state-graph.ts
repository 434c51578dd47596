// The graph of Pig to 100, against the obvious way to build it: `structuredClone`, and a `Map` of JSON.

import type { Random } from '../../../sim/core/random/random.ts';
import { defineGame } from '../../../sim/game/define-game.ts';
import { buildGraph } from '../../../sim/game/graph/graph.ts';
import { watchOuterVariables } from '../../../sim/host/user-code/outer-variables.ts';
import { check, type Group } from './measurement.ts';

const TARGET = 100;
const STATES = 1_079_298;

type Race = { scores: number[]; pot: number; turn: number };

const rules = {
  start: (): Race => ({ scores: [0, 0], pot: 0, turn: 0 }),
  moves: ({ scores, pot, turn }: Race) => (scores[turn]! + pot >= TARGET ? ['hold'] : ['roll', 'hold']),
  step(state: Race, move: string, random: Pick<Random, 'int'>): void {
    const die = move === 'roll' ? random.int(1, 6) : 0;
    if (die > 1) state.pot += die;
    else {
      if (move === 'hold') state.scores[state.turn]! += state.pot;
      state.pot = 0;
      state.turn = 1 - state.turn;
    }
  },
  isOver: ({ scores }: Race) => scores.some((score) => score >= TARGET),
};

function ourStates(): number {
  const { game } = defineGame({ name: 'pig', ...rules });
  const { gap, states } = buildGraph({ game, params: {}, setup: undefined, watchOutside: watchOuterVariables });
  check(gap === undefined, `the graph of Pig: ${gap}`);
  return states;
}

/** It is told the die's faces, and checks nothing against plays. */
function plainStates(): number {
  const states = [rules.start()];
  const places = new Map([[JSON.stringify(states[0]), 0]]);
  const targets: number[] = [];
  for (const state of states) {
    for (const move of rules.isOver(state) ? [] : rules.moves(state)) {
      for (let die = 1; die <= (move === 'roll' ? 6 : 1); die++) {
        const next = structuredClone(state);
        rules.step(next, move, { int: () => die });
        const key = JSON.stringify(next);
        const place = places.get(key) ?? states.push(next) - 1;
        if (place === places.size) places.set(key, place);
        targets.push(place);
      }
    }
  }
  return states.length;
}

function rateOf(build: () => number): number {
  const before = process.cpuUsage();
  const states = build();
  const { user, system } = process.cpuUsage(before);
  check(states === STATES, `Pig has ${states} states`);
  return states / ((user + system) / 1e6);
}

export const group: Group = {
  rounds: 1,
  measurements: {
    'graph: states': () => rateOf(ourStates),
    'clones and JSON: states': () => rateOf(plainStates),
    'graph: MB': () => rateOf(ourStates) && process.resourceUsage().maxRSS / 1024,
  },
  comparisons: () => [
    {
      work: 'The graph of Pig to 100, by CPU time',
      unit: 'states/s',
      ours: 'graph: states',
      against: { name: '`structuredClone` and a `Map` of JSON', figure: 'clones and JSON: states' },
    },
    { work: 'Peak memory for that graph', unit: 'MB', ours: 'graph: MB' },
  ],
};
