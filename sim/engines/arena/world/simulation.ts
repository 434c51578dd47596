import { parseAmount } from '../../../core/input/amount.ts';
import { checkOptions } from '../../../core/input/check-options.ts';
import { InputError } from '../../../core/input/errors.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import type { Random } from '../../../core/random/random.ts';
import type { Point } from '../../path/maps/grid.ts';
import type { GameMap } from '../../path/maps/parse-map.ts';
import type { PathResult } from '../../path/pathfinder.ts';
import { SEARCH_STATUSES, type SearchStatus } from '../../path/search.ts';
import { Bodies } from '../bodies/bodies.ts';
import type { BulletView } from '../bodies/bullets.ts';
import { Player } from '../bodies/player.ts';
import type { Zombie } from '../bodies/zombie.ts';
import { BUILT_IN_CAST } from '../cast.ts';
import { CONTROL_TICK, ENCIRCLEMENT, END_TICK, WALL_OVERLAPS, ZOMBIE_STEPS } from '../kernel/state.ts';
import { MOST_BODY_TILES } from '../limits.ts';
import type { Lanes } from '../navigation/lanes.ts';
import { PixelPaths } from '../navigation/lanes.ts';
import { SearchLedger } from '../navigation/search-ledger.ts';
import type { ArenaParams } from '../params.ts';
import { type ArenaSetup, generateLevel } from '../setup.ts';
import { type Bot, type Controls, checkControls, checkPoint } from './controls.ts';
import { CHEATS, DeveloperMenu } from './developer-menu.ts';
import { Referee } from './referee.ts';
import type { Scene } from './scene.ts';
import { playerStart, Spawner } from './spawner.ts';
import { distanceBetween, ticksIn } from './units.ts';
import type { ArenaEnding, ArenaOutcome, World } from './world.ts';

/** What users' code may ask about the map. */
class Senses {
  readonly #scene: Scene;
  readonly #paths = new Map<Lanes, PixelPaths>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  findPath(from: Point, to: Point, radius: number | undefined): PathResult {
    const { level, params } = this.#scene;
    const widest = (MOST_BODY_TILES * level.tileSize) / 2;
    if (radius !== undefined && !(radius > 0 && radius <= widest)) {
      throw new InputError(`findPath needs a radius above 0 and up to ${widest}, not ${radius}`);
    }
    const lanes = level.lanes(radius);
    if (!this.#paths.has(lanes)) this.#paths.set(lanes, new PixelPaths(lanes, params.path));
    return this.#paths.get(lanes)!.find(from, to);
  }

  hasLineOfSight(from: Point, to: Point): boolean {
    const { level, bodies } = this.#scene;
    checkPoint('hasLineOfSight', from);
    checkPoint('hasLineOfSight', to);
    if (!level.lanes().isOnMap(from)) return false;
    const distance = distanceBetween(from, to);
    if (distance === 0) return true;
    bodies.enter();
    const [directionX, directionY] = [(to.x - from.x) / distance, (to.y - from.y) / distance];
    return bodies.kernel.rayLength(from.x, from.y, directionX, directionY, distance) >= distance;
  }
}

/** The world of one trial. */
export class Scenario implements World {
  readonly params: ArenaParams;
  readonly map: GameMap;
  readonly menu: DeveloperMenu;
  readonly player: Player;
  readonly zombies: Zombie[] = [];
  readonly #setup: ArenaSetup;
  readonly #scene: Scene;
  readonly #isWatched: boolean;
  readonly #lastTick: number;
  readonly #referee: Referee;
  readonly #bot: Bot;
  readonly #senses: Senses;
  #isBusy = true;

  constructor(setup: ArenaSetup, random: Random) {
    const { params, cast = BUILT_IN_CAST } = setup;
    const [ai, bot] = [cast.ais.get(params.ai)!, cast.bots.get(params.player.bot)!];
    const level = setup.fixedLevel ?? generateLevel(params, setup.kinds, random.substream('map'));
    const spawnRandom = random.substream('spawns');
    const bodies = new Bodies(level);
    this.params = params;
    this.map = level.map;
    this.menu = new DeveloperMenu(params.cheats.menuPassword);
    for (const cheat of CHEATS) {
      if (params.cheats[cheat] && this.menu.unlock(params.cheats.password)) this.menu.set(cheat, true);
    }
    this.player = new Player(bodies, playerStart(level, params.player.radius, spawnRandom), params, this.menu);
    const { player, zombies } = this;
    const scene = { world: this, params, level, bodies, player, zombies, ledger: new SearchLedger(), random };
    this.#setup = setup;
    this.#scene = scene;
    this.#isWatched = Boolean(ai.watches || bot.watches);
    this.#lastTick = ticksIn(params.seconds, params.dt);
    this.#senses = new Senses(scene);
    this.#referee = new Referee(
      setup,
      scene,
      zombies,
      new Spawner(setup, level, bodies, spawnRandom),
      ai.create(scene),
    );
    this.#referee.beginRound(0);
    bodies.write(WALL_OVERLAPS, bodies.kernel.countOverlaps());
    this.#bot = bot.create(scene);
    this.#isBusy = false;
  }

  get tick(): number {
    return this.#referee.tick;
  }

  get round(): number {
    return this.#referee.round;
  }

  get bullets(): readonly BulletView[] {
    return this.#referee.combat.bullets.list;
  }

  get kills(): number {
    return this.#referee.combat.kills;
  }

  get isOver(): boolean {
    return this.tick >= this.#lastTick || this.isDecided;
  }

  /** Over, and not for want of time. */
  get isDecided(): boolean {
    return this.#referee.isDecided;
  }

  /** Nodes expanded by all searches so far. */
  get iterations(): number {
    return this.#scene.ledger.iterations;
  }

  step(controls?: Controls): void {
    if (this.isOver) return;
    if (controls != null) checkControls(controls, this.params.weapons);
    this.#play(this.tick + 1, controls == null ? this.#bot : { controls: () => controls });
    for (const zombie of this.zombies) zombie.measureVelocity(this.params.dt);
    this.player.measureVelocity(this.params.dt);
  }

  /** Lets the bot play up to this tick or the end. Unless users' code reads the world, it does so in one go. */
  playUntil(tick = this.#lastTick): void {
    while (this.tick < tick && !this.isOver) {
      if (this.#isWatched) this.step();
      else this.#play(Math.min(tick, this.#lastTick), this.#bot);
    }
  }

  /** Plays to the end, and returns the outcome. The world must not be used afterwards. */
  finish(): ArenaOutcome {
    this.playUntil();
    const outcome = this.outcome();
    // Users' code might have kept it.
    if (!this.#isWatched) this.#scene.bodies.abandon();
    return outcome;
  }

  #play(endTick: number, pilot: Bot): void {
    if (this.#isBusy)
      throw new InputError('the world is in mid-tick: an AI or a bot cannot step it, nor may one throw');
    const { bodies } = this.#scene;
    const referee = this.#referee;
    this.#isBusy = true;
    bodies.enter();
    bodies.write(CONTROL_TICK, referee.tick);
    bodies.write(END_TICK, endTick);
    referee.pilot = pilot;
    referee.tick = bodies.play(referee.tick, referee);
    this.player.refresh();
    for (const zombie of this.zombies) zombie.refresh();
    referee.combat.bullets.refresh();
    this.#isBusy = false;
  }

  outcome(): ArenaOutcome {
    const { dt, rounds } = this.params;
    const { bodies, ledger } = this.#scene;
    const { dead, ai, combat, roundsCleared, minHealth } = this.#referee;
    bodies.enter();
    const zombieSteps = bodies.read(ZOMBIE_STEPS);
    const { entered, withRoute, arrived, stuckCauses, stuckCells } = dead.with(this.zombies);
    const { searches, cappedSearches, peakIterations, peakTickIterations } = ledger;
    const { fallbackSteps } = ai;
    const { firstContactTick } = combat;
    const survived = this.player.health > 0;
    const outcome: ArenaOutcome = {
      survived,
      survivalSeconds: (survived && roundsCleared === rounds ? this.#lastTick : this.tick) * dt,
      minHealth,
      kills: this.kills,
      roundsCleared,
      arrivalRate: withRoute > 0 ? arrived / withRoute : null,
      firstContactSeconds: firstContactTick === null ? null : (firstContactTick + 1) * dt,
      encirclement: bodies.read(ENCIRCLEMENT),
      fallbackShare: zombieSteps > 0 && fallbackSteps !== null ? fallbackSteps / zombieSteps : null,
      stuckZombies: stuckCauses.length,
      zombieSteps,
      searches,
      cappedSearches,
      peakIterations,
      peakTickIterations,
      wallOverlaps: bodies.read(WALL_OVERLAPS),
      cheats: CHEATS.filter((cheat) => this.menu.isOn(cheat)).join('+') || 'none',
      stuckCauses,
      stuckCells: this.#setup.fixedLevel ? stuckCells : [],
    };
    if (this.#setup.isVersion1) return outcome;
    outcome.ending = this.#ending();
    outcome.routeShare = entered > 0 ? withRoute / entered : null;
    return outcome;
  }

  #ending(): ArenaEnding | null {
    const { level, player, zombies } = this.#scene;
    if (!this.isOver) return null;
    if (this.player.health <= 0) return 'died';
    if (this.isDecided) return 'cleared';
    const isHarmless = (zombie: Zombie) => zombie.stuckCause || !level.lanes().hasRoute(zombie, player);
    return zombies.length > 0 && zombies.every(isHarmless) ? 'stalemate' : 'timeUp';
  }

  findPath(from: Point, to: Point, options?: { radius?: number | undefined }): PathResult {
    checkOptions('world.findPath', options, 'radius');
    const result = this.#senses.findPath(from, to, options?.radius);
    this.#referee.ai.countSearch?.(result.iterations, result.status);
    return result;
  }

  recordSearch(iterations: number, status: SearchStatus = 'found'): void {
    if (!SEARCH_STATUSES.includes(status)) throw unknownName('search status', String(status), SEARCH_STATUSES);
    if (!this.#referee.ai.countSearch?.(parseAmount('iterations', iterations, 0, Number.MAX_SAFE_INTEGER), status)) {
      throw new InputError("recordSearch counts the zombies' searches, so only their AI may call it");
    }
  }

  hasLineOfSight(from: Point, to: Point): boolean {
    return this.#senses.hasLineOfSight(from, to);
  }
}
