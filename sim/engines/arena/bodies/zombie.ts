import type { Point } from '../../path/maps/grid.ts';
import type { SearchStatus } from '../../path/search.ts';
import { NEVER, NODES_LEFT, RECENT_CELLS_BYTES, STUCK_TICK, TOUCH_TICK } from '../kernel/columns.ts';
import type { Lanes } from '../navigation/lanes.ts';
import { Route } from '../navigation/route.ts';
import type { Bodies } from './bodies.ts';
import { Body, type BodyView } from './body.ts';

export const STUCK_CAUSES = [
  'capped',
  'unreachable',
  'tooWide',
  'oscillating',
  'flankInWall',
  'jammed',
  'pinned',
  'idle',
] as const;
export type StuckCause = (typeof STUCK_CAUSES)[number];

export interface ZombieKind {
  readonly name: string;
  readonly share: number;
  readonly fromRound: number;
  readonly health: number;
  readonly speed: number;
  readonly radius: number;
  readonly damage: number;
}

/** A living zombie. Positions are in pixels. */
export interface ZombieView extends BodyView {
  /** Counts up from 0 in order of spawning. */
  readonly id: number;
  readonly kind: ZombieKind;
  readonly health: number;
  readonly fullHealth: number;
  /** In px/s. */
  readonly speed: number;
  /** `fallback` is walking straight at the player, for want of a path. */
  readonly state: 'following' | 'fallback' | 'stuck';
  readonly stuckCause: StuckCause | null;
  /** How its last search ended; null before the first. */
  readonly searchStatus: SearchStatus | null;
  readonly hasTouchedPlayer: boolean;
  /** The nodes that it has yet to reach, as a new list. */
  readonly path: Point[];
}

export interface Spawn {
  id: number;
  kind: ZombieKind;
  lanes: Lanes;
  place: Point;
  speed: number;
  tick: number;
}

export class Zombie extends Body implements ZombieView {
  id = 0;
  readonly kind: ZombieKind;
  speed = 0;
  health = 0;
  fullHealth = 0;
  /** Where a body of its size can walk. */
  readonly lanes: Lanes;
  readonly route: Route;
  /** From the player to its flanking point. */
  flankX = 0;
  flankY = 0;
  searchStatus: SearchStatus | null = null;
  #hasNodesLeft = false;

  // Robust zombies only.
  nextSearchTick = 0;
  /** Where the player stood when it gave up flanking and closed in; null while it flanks. */
  closingOn: Point | null = null;
  followsField = false;
  /** Its path ends where it meant to go, so there is no hurry to search again. */
  hasWholePath = true;

  // Under a user's AI only.
  isSteered = false;
  /** The path that the AI says it is following, if it says. */
  toldPath: readonly Point[] | undefined = undefined;

  // For the diagnosis.
  hadRoute = false;
  hasTouchedPlayer = false;
  lastCappedTick = -1;
  stuckCause: StuckCause | null = null;

  constructor(bodies: Bodies, index: number, { id, kind, lanes, place, speed, tick }: Spawn, dt: number) {
    super(bodies, bodies.kernel.zombieAt(index), place, kind.radius);
    this.id = id;
    this.kind = kind;
    this.speed = speed;
    this.lanes = lanes;
    this.route = new Route(bodies, this);
    const recentCells = bodies.allocate(RECENT_CELLS_BYTES);
    bodies.kernel.animate(this.address, id, speed, speed * dt, tick, recentCells);
  }

  get state(): ZombieView['state'] {
    const hasPath = this.isSteered ? this.toldPath?.length !== 0 : this.#hasNodesLeft;
    return this.stuckCause ? 'stuck' : hasPath ? 'following' : 'fallback';
  }

  get path(): Point[] {
    // A dead zombie's columns have gone to another.
    if (this.health <= 0) return [];
    return this.toldPath?.map(({ x, y }) => ({ x, y })) ?? this.route.nodes();
  }

  /** Copies all that the kernel has done to it. To touch the player is progress, and ends being stuck. */
  refresh(): void {
    this.locate();
    this.#hasNodesLeft = this.get(NODES_LEFT) > 0;
    const touchTick = this.get(TOUCH_TICK);
    this.hasTouchedPlayer = touchTick !== NEVER;
    if (touchTick >= this.get(STUCK_TICK)) this.stuckCause = null;
  }
}
