import { defineModel } from 'shufflekit';

export default defineModel({
  name: 'dice',
  trial(_, random) {
    const sum = random.int(1, 6) + random.int(1, 6);
    return { sum, seven: sum === 7, parity: sum % 2 ? 'odd' : 'even' };
  },
});
