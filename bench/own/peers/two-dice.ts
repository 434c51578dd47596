import { defineModel, z } from 'shufflekit';

export default defineModel({
  name: 'two-dice',
  params: z.object({ sides: z.int().min(2).default(6) }),
  trial({ sides }, random) {
    const a = random.int(1, sides);
    const b = random.int(1, sides);
    return { total: a + b, double: a === b, parity: (a + b) % 2 ? 'odd' : 'even' };
  },
  invariants: { 'total is at least 2': (outcome) => outcome.total >= 2 },
});
