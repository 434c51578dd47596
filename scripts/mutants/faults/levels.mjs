export default [
  {
    filter: 'levels:',
    runs: 200,
    faults: [
      {
        name: "a template's tile is looked up in the map's tilesets",
        find: 'template.findTile)',
        put: 'findTile)',
      },
      {
        name: 'tiles are flipped across for down',
        find: 'gid & FLIPPED_DOWN',
        put: 'gid & FLIPPED_ACROSS',
      },
      {
        name: 'a shape between four centres is left on the diagonals',
        find: '[SIDES, CORNERS]',
        put: '[SIDES]',
      },
      {
        name: 'a mark steps through a thin wall to the centre of its cell',
        find: 'enters <= 1',
        put: 'enters < -9',
      },
    ],
  },
];
