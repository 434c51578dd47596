import { type MapOptions, ROLES, type Role } from '../formats/format.ts';
import type { Label, Labels } from './scene.ts';

// These are tried on a name without its spaces, its punctuation and its final number, so `Walls 2` and `player_start` match.
const USUAL_WORDS: Record<Role, RegExp> = {
  walls: /^(collides|collidable|collisions?|solids?|walls?|obstacles?)$/,
  player: /^player(start|spawn)?$/,
  spawns: /^(zombies?|enem(y|ies)|(zombie|enemy)?spawns?)$/,
};
const LATER_WALL_WORDS = /^(ge)?collide$/;
// These are tried on a name's words, so `oneWayPlatform` and `InvisibleWall` match, and `wall_tops` does not.
const LIKE_A_WALL =
  /colli[ds]|\b(solids?|obstacles?|barriers?|block(s|ed|ing|ers?)?|one ?way|(im|un|no[nt] ?)(passable|walkable))\b|\bwalls?$/;

/** The names that stand for each role: those that were given, or else the usual words. */
export class Words {
  readonly #given: Partial<Record<Role | 'notWalls', string[]>> = {};
  readonly #meanings = new Map<string, { roles: Role[]; isLikeWall: boolean }>();
  readonly #isFirstReading: boolean;

  constructor(options: MapOptions = {}) {
    for (const role of [...ROLES, 'notWalls'] as const) this.#given[role] = options[role]?.map(folded);
    this.#isFirstReading = options.isFirstReading ?? false;
  }

  /** The most particular label that speaks of a role. Of one thing's labels, a false property has the last word. */
  find(role: Role, labels: Labels): Label | undefined {
    for (const own of labels) {
      const found = own.filter((label) => this.#speaksOf(role, label));
      if (found.length > 0) return found.find(({ holds }) => !holds) ?? found[0];
    }
    return undefined;
  }

  /** The most particular names that look like marks of collision, and that were neither taken nor dismissed. */
  doubtful(labels: Labels): string[] {
    for (const own of labels) {
      const alike = own.filter(({ name }) => this.#meaningOf(name).isLikeWall);
      if (alike.length === 0) continue;
      const open = alike.filter((label) => label.holds && !this.#speaksOf('walls', label));
      return open.map(({ name }) => name).filter((name) => !this.#given.notWalls?.includes(folded(name)));
    }
    return [];
  }

  #speaksOf(role: Role, { name, isVague }: Label): boolean {
    if (isVague && (role !== 'walls' || !this.#given.walls || this.#isFirstReading)) return false;
    return this.#meaningOf(name).roles.includes(role);
  }

  #meaningOf(name: string) {
    let meaning = this.#meanings.get(name);
    if (!meaning) {
      const bare = folded(name)
        .replace(/[\s\p{P}]/gu, '')
        .replace(/(?<=\D)\d+$/, '');
      const isUsual = (role: Role) =>
        USUAL_WORDS[role].test(bare) || (role === 'walls' && !this.#isFirstReading && LATER_WALL_WORDS.test(bare));
      const roles = ROLES.filter((role) => {
        if (role === 'walls' && this.#given.notWalls?.includes(folded(name))) return false;
        return this.#given[role]?.includes(folded(name)) ?? isUsual(role);
      });
      const apart = folded(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').replace(/\P{L}+/gu, ' '));
      meaning = { roles, isLikeWall: roles.includes('walls') || LIKE_A_WALL.test(apart) };
      this.#meanings.set(name, meaning);
    }
    return meaning;
  }
}

export function folded(name: string): string {
  return name.trim().normalize('NFKC').toLowerCase();
}
