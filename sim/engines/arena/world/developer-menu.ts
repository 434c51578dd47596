import { unknownName } from '../../../core/input/unknown-name.ts';

export const CHEATS = ['infiniteAmmo', 'oneHitKill', 'infiniteCoins'] as const;
export type Cheat = (typeof CHEATS)[number];

/** The only way to switch cheats. Its password is a game mechanic, not a security feature. */
export class DeveloperMenu {
  readonly #password: string;
  readonly #on = new Set<Cheat>();
  #isUnlocked = false;

  constructor(password: string) {
    this.#password = password;
  }

  /** Returns whether the password is right. A wrong one changes nothing. */
  unlock(password: string): boolean {
    this.#isUnlocked ||= password === this.#password;
    return password === this.#password;
  }

  /** Returns false, and changes nothing, until the menu is unlocked. */
  set(cheat: Cheat, isOn: boolean): boolean {
    if (!CHEATS.includes(cheat)) throw unknownName('cheat', String(cheat), CHEATS);
    if (!this.#isUnlocked) return false;
    if (isOn) this.#on.add(cheat);
    else this.#on.delete(cheat);
    return true;
  }

  isOn(cheat: Cheat): boolean {
    return this.#on.has(cheat);
  }
}
