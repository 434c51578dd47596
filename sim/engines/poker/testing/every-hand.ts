/** Visits every hand of this size, in one array that is filled again each time. */
export function forEachHand(deck, size, visit) {
  const hand = Array(size).fill(0);
  function fill(place, from) {
    if (place === size) return visit(hand);
    for (let index = from; index < deck.length; index++) {
      hand[place] = deck[index];
      fill(place + 1, index + 1);
    }
  }
  fill(0, 0);
}
