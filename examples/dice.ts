// A dice game: throw two dice, and again for every double. Three doubles in a row lose everything.
import { defineModel, z } from 'shufflekit';

export default defineModel({
  name: 'dice',
  params: z.object({ sides: z.int().min(2).default(6).describe('Faces on each die') }),
  trial({ sides }, random) {
    let score = 0;
    for (let throws = 1; throws <= 3; throws++) {
      const [a, b] = [random.int(1, sides), random.int(1, sides)];
      score += a + b;
      if (a !== b) return { score, bust: false, ending: throws === 1 ? 'plain' : 'streak' };
    }
    return { score: 0, bust: true, ending: 'bust' };
  },
  invariants: {
    'only a bust scores nothing': ({ score, bust }) => bust === (score === 0),
  },
});
