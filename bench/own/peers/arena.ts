import { type Comparison, check, type Group, type Measurement, timeCommand, timed } from './measurement.ts';

const PLAIN_SCENARIOS = 200;
// Ten trials of the larger swarm, since a run plays at least one a second time to see that it repeats.
const FLOW_ZOMBIES_IN_ALL = 100_000;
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
  return stepRate(stillArena(FLOW_ZOMBIES_IN_ALL / zombies, ...settings), 0);
}

async function plainStepRate({ timesClones }: { timesClones: boolean }): Promise<number> {
  const { plainSwarm } = await import('./plain-swarm.ts');
  const play = (count: number) => Array.from({ length: count }, plainSwarm);
  play(PLAIN_SCENARIOS / 10);
  const [swarms, seconds] = timed(() => play(PLAIN_SCENARIOS));
  const total = (field: keyof (typeof swarms)[number]) => swarms.reduce((sum, swarm) => sum + swarm[field], 0);
  const arrivalRate = total('arrivalRate') / PLAIN_SCENARIOS;
  check(arrivalRate > LEAST_ARRIVAL_RATE, `only ${arrivalRate} of the plain loop's zombies arrive`);
  return total('steps') / (timesClones ? seconds : seconds - total('cloneSeconds'));
}

const measurements: Record<string, Measurement> = {
  'plain loop': () => plainStepRate({ timesClones: true }),
  'plain loop, less its clones': () => plainStepRate({ timesClones: false }),
  'classic arena': () => stepRate(stillArena(10_000), LEAST_ARRIVAL_RATE),
  'flow field, 1,000 zombies': () => flowRate(1000, 100),
  'flow field, 10,000 zombies': () => flowRate(10_000, 316),
};

const unit = 'zombie steps/s';
const classic = { work: 'Classic arena, still player', unit, ours: 'classic arena' };

const comparisons = (): Comparison[] => [
  { ...classic, against: { name: 'A plain loop on `pathfinding`, with its `grid.clone()`', figure: 'plain loop' } },
  {
    ...classic,
    against: { name: 'The same loop, without the time of the clones', figure: 'plain loop, less its clones' },
  },
  {
    work: 'Flow field, 10,000 zombies',
    unit,
    ours: 'flow field, 10,000 zombies',
    against: { name: '1,000 zombies, as crowded', figure: 'flow field, 1,000 zombies' },
  },
];

export const group: Group = { rounds: 3, measurements, comparisons };
