# Does a lone zombie reach a player who does nothing? Wide bodies and far flanking points defeat the classic one.
model: arena
seed: zombies
trials: 2000
params:
  player.bot: still
  zombies: { count: 1, damage: 0, radius: 16 }
  flank.distance: 96
  map.density: 0.25
sweep:
  ai: [classic, robust]
