/** One of each kind of rule, up to a deck that is nearly all wild. */
export const RULE_SAMPLES = [
  {},
  { deck: 'short' },
  { wild: '2' },
  { jokers: 1 },
  { wild: 'A' },
  { wild: 'Jh,Js', jokers: 2 },
  { wild: '2c,5d,9h,Th,Ks,As', jokers: 4 },
  { wild: '6,Kd', jokers: 3, deck: 'short' },
  { wild: '2,3,4,5,6,7,8,9' },
];
