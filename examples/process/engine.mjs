// Stands for a game in Godot, C# or Python: it reads one JSON line, and answers with one.
import { createInterface } from 'node:readline';

let seed, game;

function roll(sides) {
  seed = (seed * 48271) % 2147483647;
  return 1 + (seed % sides);
}

// The loop ends with the input, so the engine never outlives whoever started it.
for await (const line of createInterface(process.stdin)) {
  const order = JSON.parse(line);
  if (order.seed) [seed, game] = [order.seed, { health: 20, ogre: 20, potions: 2 }];
  if (order.move === 'attack') game.ogre -= roll(8);
  if (order.move === 'drink') Object.assign(game, { health: Math.min(20, game.health + 8), potions: game.potions - 1 });
  if (order.move && game.ogre > 0) game.health -= roll(8);
  console.log(JSON.stringify({ ...game, moves: game.potions > 0 ? ['attack', 'drink'] : ['attack'] }));
}
