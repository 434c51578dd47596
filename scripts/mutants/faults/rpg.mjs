export default [
  {
    filter: 'rpg:',
    runs: 500,
    faults: [
      {
        name: 'health not clamped',
        find: 'Math.max(0, player.health - cost)',
        put: 'player.health - cost',
      },
      { name: 'spell on credit', find: 'mana < cost', put: 'mana === 0' },
      {
        name: 'the living revive',
        find: 'player.health !== 0',
        put: 'player.health > 1',
      },
      {
        name: 'mana only above level 10',
        find: 'level >= LEAST_LEVEL_FOR_MANA',
        put: 'level > LEAST_LEVEL_FOR_MANA',
      },
      {
        name: 'empty pool taken for no pool',
        find: 'player.mana ?? null',
        put: 'player.mana || null',
      },
      {
        name: 'damage from the mana left',
        find: 'DAMAGE_PER_MANA * cost',
        put: 'DAMAGE_PER_MANA * (mana - cost)',
      },
    ],
  },
];
