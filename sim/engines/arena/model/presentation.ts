import { type OutcomeInfo, type Presentable, spelledOut, type Totals } from '../../../core/model/presentation.ts';
import { spellOut } from '../../../core/text/numbers.ts';
import { describeLevel } from '../../path/maps/describe-level.ts';
import { STUCK_CAUSES, type StuckCause } from '../bodies/zombie.ts';
import { levelOf, mapTextOf } from '../map-file.ts';
import type { ArenaParams } from '../params.ts';
import { prepareArena } from '../setup.ts';
import type { ArenaOutcome } from '../world/world.ts';

/** What to say under each of our AIs, and under a user's. */
function byAi(advice: { classic: string; robust: string; own: string }): (params: ArenaParams) => string {
  return ({ ai }) => (ai === 'classic' || ai === 'robust' ? advice[ai] : advice.own);
}

function wayToUnseal({ file, seed, generator }: ArenaParams['map']): string {
  if (file !== null) return 'Open a way in the map, or keep the spawns out of the sealed parts.';
  const changes = [
    'lower map.density',
    generator !== 'rooms' && 'set map.generator=rooms',
    seed !== null && 'try another map.seed',
  ];
  return `The generator leaves sealed pockets: ${changes.filter(Boolean).join(' or ')}.`;
}

/** A generated map has no gap that its user could widen. */
function wayToWiden({ file }: ArenaParams['map']): string {
  return file === null ? 'lower map.density' : 'widen the gap';
}

/** For each cause: what happened, and what to change. */
export const STUCK_ADVICE: Record<StuckCause, (params: ArenaParams) => string> = {
  capped({ ai, path }) {
    const changes = [
      'Raise path.maxIterations',
      path.algorithm !== 'jps' && 'set path.algorithm=jps',
      ai === 'classic' && 'set ai=robust',
    ];
    return `The search gave up before it found a way. ${changes.filter(Boolean).join(', or ')}.`;
  },
  unreachable: ({ map }) => `Walls seal the zombie off from the player. ${wayToUnseal(map)}`,
  tooWide: ({ ai, map }) =>
    ai === 'classic'
      ? `The body catches in a gap that a point would pass. Lower zombies.radius, ${wayToWiden(map)} or set ai=robust.`
      : `Every way to the player is too narrow. Lower zombies.radius or ${wayToWiden(map)}.`,
  oscillating: byAi({
    classic:
      'It strides past its node, or each search pulls it back to its flank. Lower dt or flank.distance, raise path.nodeTolerance, or set ai=robust.',
    robust: 'It keeps turning back after a moving player. Raise zombies.speed or path.repathSeconds.',
    own: 'It moves freely but stays in the same few cells. See whether the AI overshoots a node or flips between two goals.',
  }),
  flankInWall: () =>
    'Its flanking point is in or behind a wall, so it walks straight at the player and is pinned. Lower flank.distance or set ai=robust.',
  jammed: ({ map }) => `Other zombies are in its way. Lower zombies.count or zombies.spacing, or ${wayToWiden(map)}.`,
  pinned: () =>
    'The AI steers it into a wall, although there is a way round. Follow world.findPath, or a path of your own.',
  idle: () => 'The AI gives it no direction, although there is a way to the player.',
};

const OUTCOMES: Record<keyof ArenaOutcome, OutcomeInfo> = {
  ending: {
    label: 'How it ends',
    description: 'In a stalemate, time ran out with only stuck or walled-off zombies left',
    values: { cleared: 'all rounds cleared', died: 'player died', stalemate: 'stalemate', timeUp: 'time up' },
    featured: true,
  },
  survived: { label: 'Player survives', description: 'The player is alive when the scenario ends', featured: true },
  survivalSeconds: {
    label: 'Time alive',
    unit: 's',
    description: 'Until the player died for good; the whole time for a survivor',
    featured: true,
  },
  minHealth: { label: 'Lowest health', description: "The least that the player's health fell to", featured: true },
  kills: { label: 'Zombies killed', featured: true },
  roundsCleared: { label: 'Rounds cleared' },
  arrivalRate: {
    label: 'Reach the player alive',
    description: 'Of the zombies with a route, those that touched the player. One that was shot first did not',
    share: true,
    featured: true,
  },
  routeShare: {
    label: 'Have a route',
    description: 'Of all zombies, those that had a way to the player wide enough for their body',
    share: true,
  },
  firstContactSeconds: { label: 'First touch', unit: 's', description: 'In the scenarios that have one' },
  encirclement: {
    label: 'Surrounded',
    description: 'The greatest share of eight sectors round the player that held a zombie within 96 px at one time',
    share: true,
    featured: true,
  },
  fallbackShare: {
    label: 'Steps with no path',
    description: 'Steps that a zombie took straight at the player, for want of a path',
    share: true,
    featured: true,
  },
  stuckZombies: { label: 'Stuck zombies', description: 'Stuck when they died or the scenario ended', featured: true },
  zombieSteps: { label: 'Zombie steps' },
  searches: { label: 'Path searches' },
  cappedSearches: { label: 'Searches given up', description: 'They reached path.maxIterations', featured: true },
  peakIterations: { label: 'Longest search', unit: 'nodes' },
  peakTickIterations: { label: 'Busiest tick', unit: 'nodes' },
  wallOverlaps: { label: 'Ticks inside walls' },
  cheats: { label: 'Cheats that were on' },
  stuckCauses: { label: 'Causes of sticking', unit: 'zombies', values: spelledOut(STUCK_CAUSES) },
  stuckCells: { label: 'Where zombies got stuck', unit: 'zombies', places: true },
};

const CURVES: Record<string, OutcomeInfo> = {
  playing: { label: 'Undecided', description: 'Neither lost nor cleared' },
  alive: { label: 'Player alive', share: true },
  health: { label: 'Health', description: 'Of all scenarios: 0 once dead, and the last health after a win' },
  zombies: { label: 'Zombies alive' },
  stuck: { label: 'Stuck zombies' },
  searchNodes: { label: 'Search work', unit: 'nodes a second' },
};

/** Survival alone would count a stalemate as a win, so it is told with what it is made of. */
function playerSentence({ metrics }: Totals): string {
  const parts = [
    metrics['ending.cleared']?.sum && 'clears every round in {ending.cleared}',
    metrics['ending.stalemate']?.sum && 'is left with only stuck zombies in {ending.stalemate}',
    metrics['ending.timeUp']?.sum && 'runs out of time in {ending.timeUp}',
  ].filter((part) => typeof part === 'string');
  const how = parts.length > 0 ? `: ${new Intl.ListFormat('en-GB').format(parts)}` : '';
  return `The player survives {survived} of scenarios ({survived interval})${how}.`;
}

/** Arrivals say something of pathfinding only where no zombie was shot on its way. */
function swarmSentence({ metrics, tallies }: Totals): string {
  const [commonest] = Object.entries(tallies?.stuckCauses ?? {}).sort((a, b) => b[1] - a[1]);
  const arrivals = metrics.arrivalRate?.n && metrics.kills?.sum === 0;
  const clauses = [
    commonest
      ? `Zombies stuck per scenario: {stuckZombies} (commonest cause: ${spellOut(commonest[0])})`
      : 'No zombie gets stuck',
    metrics.routeShare?.n && '{routeShare} of all have a route to the player',
    arrivals && '{arrivalRate} of those with a route arrive',
  ];
  return `${clauses.filter(Boolean).join('; ')}.`;
}

export const arenaPresentation: Presentable<ArenaParams> = {
  outcomes: OUTCOMES,
  curves: { step: 'second', words: CURVES },
  headline: (totals) => `${playerSentence(totals)} ${swarmSentence(totals)}`,
  notes(params, files, earlierVersion) {
    const level = levelOf(params, files, undefined, earlierVersion);
    return level ? [`${params.map.file}: ${describeLevel(level).join(' ')}`] : [];
  },
  advice: (params) => ({
    stuckCauses: Object.fromEntries(STUCK_CAUSES.map((cause) => [cause, STUCK_ADVICE[cause](params)])),
  }),
  map(params, files, earlierVersion) {
    const level = prepareArena(params, mapTextOf(params.map, files), files, earlierVersion).fixedLevel;
    if (!level) return null;
    const { map, patchCells } = level;
    const marks = [
      { label: 'spawn', letter: 'Z', cells: map.spawns },
      { label: 'player', letter: 'P', cells: map.player ? [map.player] : [] },
    ];
    return { grid: map, patchCells, marks: marks.filter(({ cells }) => cells.length > 0) };
  },
  watch: [
    {
      most: 'stuckZombies',
      reason: 'has the most stuck zombies: {}',
      when: ({ metrics }) => metrics.stuckZombies?.max !== 0,
    },
    {
      least: 'survivalSeconds',
      reason: 'has the earliest death, after {} s',
      when: ({ metrics }) => metrics.survived?.min === 0,
    },
    { least: 'minHealth', reason: "takes the player's health lowest, to {}" },
  ],
};
