import { defineModel, z } from 'shufflekit';

export default defineModel({
  name: 'wager',
  params: z.object({ odds: z.number().default(0.45), most: z.int().default(5) }),
  ratios: { edge: ['net', 'staked'] },
  trial({ odds, most }, random) {
    const staked = random.substream('stake').int(1, most);
    const won = random.chance(odds);
    const bonus = random.weightedPick([0, 1, 50], [900, 99, 1]);
    const suit = random.shuffle(['clubs', 'hearts', 'spades'])[0];
    return { staked, won, net: (won ? staked : -staked) + bonus, mood: random.normal(0, 1), suit };
  },
});
