import { type Comparison, check, type Measurement, ratioOf, timeCommand, timed } from './measurement.ts';

const PLAIN_SCENARIOS = 200;
// Nearly every zombie crosses the default map in ten seconds.
const LEAST_ARRIVAL_RATE = 0.85;

/** `run arena` with a still player who takes no damage. */
export function stillArena(trials: number, ...settings: string[]): string[] {
  const all = ['player.bot=still', 'zombies.damage=0', 'seconds=10', ...settings];
  return [
    'run',
    'arena',
    '--seed',
    'peers',
    '--trials',
    String(trials),
    ...all.flatMap((setting) => ['--set', setting]),
  ];
}

function stepRate(args: string[], leastArrivalRate: number): number {
  const [{ results }, seconds] = timeCommand(...args, '--workers', 1);
  const { zombieSteps, arrivalRate } = results[0]!.metrics;
  check(arrivalRate!.mean! > leastArrivalRate, `only ${arrivalRate!.mean} of our zombies arrive`);
  return zombieSteps!.sum / seconds;
}

/** The area grows with the count, so that the crowding stays the same. */
function flowRate(zombies: number, side: number): number {
  const settings = [
    'ai=robust',
    'path.algorithm=flow',
    `zombies.count=${zombies}`,
    `map.width=${side}`,
    `map.height=${side}`,
  ];
  return stepRate(stillArena(40_000 / zombies, ...settings), 0);
}

export const measurements: Record<string, Measurement> = {
  async 'plain loop on pathfinding: zombie steps'() {
    const { plainSwarm } = await import('./plain-swarm.ts');
    const play = (count: number) => Array.from({ length: count }, plainSwarm);
    play(PLAIN_SCENARIOS / 10);
    const [swarms, seconds] = timed(() => play(PLAIN_SCENARIOS));
    const arrivalRate = swarms.reduce((sum, swarm) => sum + swarm.arrivalRate, 0) / PLAIN_SCENARIOS;
    check(arrivalRate > LEAST_ARRIVAL_RATE, `only ${arrivalRate} of the plain loop's zombies arrive`);
    return swarms.reduce((sum, { steps }) => sum + steps, 0) / seconds;
  },
  'run arena: zombie steps': () => stepRate(stillArena(10_000), LEAST_ARRIVAL_RATE),
  'run arena, flow field, 1,000 zombies: steps': () => flowRate(1000, 100),
  'run arena, flow field, 10,000 zombies: steps': () => flowRate(10_000, 316),
};

export const comparisons: Comparison[] = [
  {
    name: 'arena: classic, against the plain loop on pathfinding',
    target: 10,
    ratio: ratioOf('run arena: zombie steps', 'plain loop on pathfinding: zombie steps'),
  },
  {
    name: 'arena: cost of a step at 10,000 zombies, against 1,000',
    target: 2,
    lowerIsBetter: true,
    ratio: ratioOf('run arena, flow field, 1,000 zombies: steps', 'run arena, flow field, 10,000 zombies: steps'),
  },
];
