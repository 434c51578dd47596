// Both of these are false, to show what a failure looks like: shufflekit props examples/false-beliefs.props.ts
import { findPath, parseMap } from 'shufflekit/path';
import { pokerValue } from 'shufflekit/poker';
import { anyCards, anyPathQuery, defineProps, fc } from 'shufflekit/props';

export default defineProps({
  'no hand is a straight flush': fc.property(anyCards({ maxLength: 5 }), (cards) => {
    const { category, description } = pokerValue(cards);
    if (category === 'straightFlush') throw new Error(`they make a ${description}`);
  }),

  'a path is at most twice the straight line': fc.property(anyPathQuery({ minSide: 3 }), ({ map, from, to }) => {
    const { cost } = findPath(parseMap(map), from, to);
    return cost === null || cost <= 2 * Math.hypot(to.x - from.x, to.y - from.y);
  }),
});
