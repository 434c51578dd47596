export default [
  {
    filter: 'arena:',
    runs: 100,
    faults: [
      {
        name: 'X and Y undone together',
        find: 'across = squaredGapsAlong(x, middleX);',
        put: 'return true;',
      },
      {
        name: 'long moves made in one jump',
        find: 'i32(ceil(sqrt(squared) / radius))',
        put: '1',
      },
      {
        name: 'radius not squared',
        find: 'grazing = f64x2.mul(radius, radius)',
        put: 'grazing = radius',
      },
      {
        name: 'zombie without a path freezes',
        find: 'f64x2.gt(squared, zero)',
        put: 'v128.not(hasNoPath)',
      },
      {
        name: 'robust zombie plans as a point',
        find: 'const { lanes } = zombie;',
        put: 'const lanes = this.scene.level.lanes();',
      },
      {
        name: 'shared field ignores the cap',
        find: 'spread(this.#path.maxIterations)',
        put: 'spread(Infinity)',
      },
      {
        name: 'spawning tries for ever',
        // Every property that makes a world would hang, which would say nothing about their checks.
        filter: 'arena: generating',
        find: 'tries < MOST_TRIES && ',
        put: '',
      },
      {
        name: 'bites go below zero',
        find: 'Math.max(0, this.health - damage)',
        put: 'this.health - damage',
      },
      {
        name: 'empty magazine fires',
        find: 'this.magazine > 0',
        put: 'this.magazine >= 0',
      },
      {
        name: 'weapons sold on credit',
        find: 'this.coins >= price',
        put: 'this.coins >= 0',
      },
      {
        name: 'infinite ammo uses rounds',
        find: "if (!this.#menu.isOn('infiniteAmmo')) this.magazine--",
        put: 'if (this.magazine > 0) this.magazine--',
      },
      {
        name: 'one cheat switches on all',
        find: 'this.#on.has(cheat)',
        put: 'this.#on.size > 0',
      },
      {
        name: 'any password opens the menu',
        find: 'this.#isUnlocked ||= password === this.#password;',
        put: 'return (this.#isUnlocked = true);',
      },
    ],
  },
];
