/** A map in characters: `#` for a wall, `x` for floor that is sealed off, `.` for other floor. */
export interface Sketch {
  /** A character stands for a square this many cells wide. */
  step: number;
  rows: string[];
}

/**
 * Fits a map in so many characters. A square is a wall if it holds enough wall to run across it, so that thin walls
 * stay in sight, unless it holds sealed floor.
 */
export function sketchOf(
  width: number,
  height: number,
  charAt: (x: number, y: number) => string,
  most: { width: number; height: number },
): Sketch {
  const step = Math.ceil(Math.max(width / most.width, height / most.height));
  const squareAt = (left: number, top: number): string => {
    const [right, bottom] = [Math.min(left + step, width), Math.min(top + step, height)];
    let walls = 0;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const character = charAt(x, y);
        if (character === 'x') return character;
        if (character === '#') walls++;
      }
    }
    return walls >= Math.min(right - left, bottom - top) ? '#' : '.';
  };
  const rows = Array.from({ length: Math.ceil(height / step) }, (_, row) => {
    return Array.from({ length: Math.ceil(width / step) }, (_, column) => squareAt(column * step, row * step)).join('');
  });
  return { step, rows };
}

export const MOST_DRAWN = { width: 76, height: 60 };
