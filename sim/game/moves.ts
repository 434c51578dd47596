// Moves are plain data, so that a list of them can be stored, compared and pasted into a test.

const MOST_DEPTH = 32;
const MOST_SHOWN_CHARACTERS = 100;
const MOST_SHOWN_MOVES = 8;

/** What keeps a move from being plain data, such as `a Map at .cards`. */
export function flawOf(move: unknown, depth = 0): string | undefined {
  if (typeof move === 'string' || typeof move === 'boolean' || move === null) return undefined;
  if (typeof move === 'number') return Number.isFinite(move) ? undefined : String(move);
  if (typeof move !== 'object') return move === undefined ? 'undefined' : `a ${typeof move}`;
  if (depth > MOST_DEPTH) return 'a cycle';
  const isList = Array.isArray(move);
  const prototype = Object.getPrototypeOf(move);
  if (!isList && prototype !== Object.prototype && prototype !== null) return `an instance of ${move.constructor.name}`;
  for (const key in move) {
    const part = (move as Record<string, unknown>)[key];
    // A field that is undefined is as good as absent.
    const flaw = part === undefined && !isList ? undefined : flawOf(part, depth + 1);
    if (flaw) return depth === 0 ? `${flaw} in ${key}` : flaw;
  }
  return undefined;
}

function isSameMove(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false;
  if (Array.isArray(one) !== Array.isArray(other)) return false;
  const [a, b] = [one as Record<string, unknown>, other as Record<string, unknown>];
  for (const key in a) if (!isSameMove(a[key], b[key])) return false;
  for (const key in b) if (a[key] === undefined && b[key] !== undefined) return false;
  return true;
}

/** Where an equal move stands in `legal`, or else -1. */
export function indexOfMove(legal: readonly unknown[], move: unknown): number {
  const index = legal.indexOf(move);
  return index >= 0 || typeof move !== 'object' ? index : legal.findIndex((other) => isSameMove(move, other));
}

/** A move in a few words, for people. */
export function showMove(move: unknown): string {
  const text = typeof move === 'string' && move ? move : (flawOf(move) ?? JSON.stringify(move));
  const bare = typeof move === 'object' ? text.replace(/([{,])"(\w+)":/g, '$1 $2: ').replaceAll('}', ' }') : text;
  return bare.length > MOST_SHOWN_CHARACTERS ? `${bare.slice(0, MOST_SHOWN_CHARACTERS)}…` : bare;
}

/** A move with who made it, where that is known. */
export function showTurn({ move, seat }: { move?: unknown; seat?: number | undefined }): string {
  return seat === undefined ? showMove(move) : `seat ${seat}: ${showMove(move)}`;
}

export function showMoves(moves: readonly unknown[]): string {
  return moves.slice(0, MOST_SHOWN_MOVES).map(showMove).join(', ') + (moves.length > MOST_SHOWN_MOVES ? ', …' : '');
}
