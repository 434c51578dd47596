# Two swept parameters make a heat map: add --out balance.html to see it.
model: weapon-balance.ts
seed: balance
trials: 200
sweep:
  damage: 15..35:5
  shotsPerSecond: [2, 3, 4, 6]
