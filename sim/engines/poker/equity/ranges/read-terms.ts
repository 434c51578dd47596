// Cuts the text of a range into terms, each with its weight.
import { parsePercentage } from '../../../../core/input/amount.ts';
import { InputError, quote } from '../../../../core/input/errors.ts';
import { type Card, formatCards } from '../../cards/cards.ts';
import { distinctCards, readCards, splitWords } from '../../cards/parse-cards.ts';
import { describeGivenCards, takesCards, VARIANTS, type Variant } from '../../variants/games.ts';

interface Term {
  /** The cards of one hand, or else a word. */
  body: Card[] | string;
  weight: number;
}

const MOST_CHARACTERS = 1_000_000;
const LEAST_WEIGHT = 1e-12;
const WEIGHT_SIGN = /[:@]/;
const CLOSING_TAG = /\[\/([\d.]+%?)\]/;

export function readTerms(range: string, variant: Variant): Term[] {
  if (typeof range !== 'string') throw new InputError('a range is text such as "QQ+,AKs"');
  if (range.length > MOST_CHARACTERS) throw new InputError('a range has at most 1,000,000 characters');
  if (/:0,\d/.test(range)) throw new InputError('write a weight with a point (:0.25), or put a space after ":0,"');
  const pieces = range
    .replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' '))
    .replace(/[–—−]/g, '-')
    .replace(/\s?([-:@])\s?/g, '$1')
    .replace(/\s([+%])/g, '$1')
    .split(CLOSING_TAG);
  // Text and the weights of closing tags take turns.
  return pieces.flatMap((text, index) => {
    if (index % 2 === 1) return [];
    const tag = pieces[index + 1];
    return tag === undefined ? readUntagged(text, variant) : readTagged(text, tag, variant);
  });
}

/** Text that ended in `[/50]`. Without its closing tag, `[55]` is a pair of fives in brackets. */
function readTagged(text: string, tag: string, variant: Variant): Term[] {
  const start = text.indexOf(`[${tag}]`);
  if (start < 0) throw new InputError(`[/${tag}] closes no [${tag}]`);
  const tagged = text.slice(start + `[${tag}]`.length);
  if (WEIGHT_SIGN.test(tagged)) throw new InputError(`${quote(tagged)} has both [${tag}] and a weight of its own`);
  const weight = readWeight(tag.replace(/%?$/, '%'), `[${tag}]`);
  const terms = readUntagged(tagged, variant).map(({ body }) => ({ body, weight }));
  return [...readUntagged(text.slice(0, start), variant), ...terms];
}

function readUntagged(text: string, variant: Variant): Term[] {
  const terms: Term[] = [];
  let hand: Card[] = [];
  for (const word of joinHands(text, variant)) {
    const [body = '', weight, ...extra] = word.split(WEIGHT_SIGN);
    if (body === '' || extra.length > 0) refuseTerm(word, variant);
    const cards = readCards(body);
    if (!cards && hand.length > 0) refuseHand(hand, variant);
    hand = hand.concat(cards ?? []);
    // Single cards with nothing to group them fill one hand after another.
    if (cards?.length === 1 && hand.length < variant.givenCards.fewest && weight === undefined) continue;
    if (cards && !takesCards(variant, hand.length)) refuseHand(hand, variant);
    terms.push({ body: cards ? distinctCards(hand) : body, weight: weight === undefined ? 1 : weightIn(word, weight) });
    hand = [];
  }
  if (hand.length > 0) refuseHand(hand, variant);
  return terms;
}

/** The words of a text, where the cards of a hand that were written apart have become one word. */
function joinHands(text: string, variant: Variant): string[] {
  const countCards = (word: string) => readCards(word.split(WEIGHT_SIGN)[0]!)?.length ?? Number.NaN;
  const groups = text.split(/[\])]\s?,/.test(text) ? /[\])]/ : /[,;|\n]/).map(splitWords);
  const isListOfCards = groups.every((words) => words.length <= 1 && words.every((word) => countCards(word) === 1));
  return (isListOfCards ? [groups.flat()] : groups).flatMap((words) => {
    const count = words.reduce((total, word) => total + countCards(word), 0);
    // Where hands are unfinished, only what parts the groups can show that one has ended.
    const isOneHand = takesCards(variant, count) || (variant.finalCards !== undefined && count > 0);
    return isOneHand && !words.slice(0, -1).some((word) => WEIGHT_SIGN.test(word)) ? [words.join('')] : words;
  });
}

/** After `:` comes a share or a percentage; after `@`, always a percentage. */
function weightIn(word: string, text: string): number {
  if (!word.includes('@')) return readWeight(text, word);
  if (/^0?\.\d+$/.test(text))
    throw new InputError(`${quote(word)} is unclear: write @50 or :0.5 for a half, or @${text}%`);
  return readWeight(text.replace(/%?$/, '%'), word);
}

function readWeight(text: string, word: string): number {
  const { value, hasSign } = parsePercentage(text);
  // Not `shareOf`: what a seed deals may hang on the last bit of a weight.
  const weight = hasSign ? value / 100 : value;
  if (weight === 0 || (weight >= LEAST_WEIGHT && weight <= 1)) return weight;
  throw new InputError(
    `the weight in ${quote(word)} must be 0 or from ${LEAST_WEIGHT} to 1, such as :0.25, :25% or @25`,
  );
}

export function refuseTerm(word: string, variant: Variant): never {
  const forms = takesPairs(variant)
    ? 'QQ+, 99-22, AKs, AQo+, A5s-A2s, Axs, AcQc, 15% or random'
    : `${describeGivenCards(variant)} cards with their suits (AsAhKsKh), or random alone`;
  throw new InputError(`unknown range term ${quote(word)}: write ${forms}`);
}

/** Whether a hand is always two cards, so that terms such as `AKs` apply. */
export function takesPairs({ givenCards }: Variant): boolean {
  return givenCards.most === 2;
}

function refuseHand(hand: Card[], variant: Variant): never {
  const advice = takesCards(VARIANTS.omaha, hand.length) ? '; for Omaha, set the game to omaha' : '';
  const sizes = describeGivenCards(variant);
  throw new InputError(`a hand has ${sizes} cards, which ${quote(formatCards(hand))} does not${advice}`);
}
