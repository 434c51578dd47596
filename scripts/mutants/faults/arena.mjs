export default [
  {
    filter: 'arena:',
    runs: 100,
    faults: [
      {
        name: 'X and Y undone together',
        file: 'sim/engines/arena/kernel/walls/collision.ts',
        find: 'across = squaredGapsAlong(x, middleX);',
        put: 'return true;',
      },
      {
        name: 'long moves made in one jump',
        file: 'sim/engines/arena/kernel/walls/collision.ts',
        find: 'i32(ceil(sqrt(squared) / radius))',
        put: '1',
      },
      {
        name: 'radius not squared',
        file: 'sim/engines/arena/kernel/walls/collision.ts',
        find: 'grazing = f64x2.mul(radius, radius)',
        put: 'grazing = radius',
      },
      {
        name: 'zombie without a path freezes',
        file: 'sim/engines/arena/kernel/swarm/classic.ts',
        find: 'f64x2.gt(squared, zero)',
        put: 'v128.not(hasNoPath)',
      },
      {
        name: 'robust zombie plans as a point',
        file: 'sim/engines/arena/ai/robust-ai.ts',
        find: 'const { lanes } = zombie;',
        put: 'const lanes = this.scene.level.lanes();',
      },
      {
        name: 'shared field ignores the cap',
        file: 'sim/engines/arena/navigation/shared-field.ts',
        find: 'spread(this.#path.maxIterations)',
        put: 'spread(Infinity)',
      },
      {
        name: 'spawning tries for ever',
        // Every property that makes a world would hang, which would say nothing about their checks.
        filter: 'arena: generating',
        file: 'sim/engines/arena/world/spawner.ts',
        find: 'tries < MOST_TRIES && ',
        put: '',
      },
      {
        name: 'bites go below zero',
        file: 'sim/engines/arena/bodies/player.ts',
        find: 'Math.max(0, this.health - damage)',
        put: 'this.health - damage',
      },
      {
        name: 'empty magazine fires',
        file: 'sim/engines/arena/bodies/player.ts',
        find: 'this.magazine > 0',
        put: 'this.magazine >= 0',
      },
      {
        name: 'weapons sold on credit',
        file: 'sim/engines/arena/bodies/player.ts',
        find: 'this.coins >= price',
        put: 'this.coins >= 0',
      },
      {
        name: 'infinite ammo uses rounds',
        file: 'sim/engines/arena/bodies/player.ts',
        find: "if (!this.#menu.isOn('infiniteAmmo')) this.magazine--",
        put: 'if (this.magazine > 0) this.magazine--',
      },
      {
        name: 'one cheat switches on all',
        file: 'sim/engines/arena/world/developer-menu.ts',
        find: 'this.#on.has(cheat)',
        put: 'this.#on.size > 0',
      },
      {
        name: 'any password opens the menu',
        file: 'sim/engines/arena/world/developer-menu.ts',
        find: 'this.#isUnlocked ||= password === this.#password;',
        put: 'return (this.#isUnlocked = true);',
      },
    ],
  },
];
