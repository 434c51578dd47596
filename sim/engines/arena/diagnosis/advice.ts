import type { StuckCause } from '../bodies/zombie.ts';
import type { ArenaParams } from '../params.ts';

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
