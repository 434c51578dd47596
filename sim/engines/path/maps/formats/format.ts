import type { Grid, Point } from '../grid.ts';

/** A grid, with the marks that a map file may carry. */
export interface GameMap extends Grid {
  readonly player: Point | null;
  readonly spawns: readonly Point[];
  /** How a Tiled or LDtk level became this grid. */
  readonly level?: LevelReading;
}

export const ROLES = ['walls', 'player', 'spawns'] as const;
export const LEVEL_OPTIONS = [...ROLES, 'notWalls', 'level', 'cellSize'] as const;
export type Role = (typeof ROLES)[number];

/** What to take from a Tiled or LDtk level. Names match in any case; without them, the usual words do. */
export interface LevelOptions {
  /** Names of what blocks: layers, objects, classes, true properties, IntGrid values. */
  walls?: readonly string[] | undefined;
  /** Names that only look like marks of collision. They neither block nor put a check in doubt. */
  notWalls?: readonly string[] | undefined;
  player?: readonly string[] | undefined;
  spawns?: readonly string[] | undefined;
  /** One level of an LDtk project. Default: the first. */
  level?: string | undefined;
  /** The side of a cell, in the level's pixels. Default: the side of a tile. */
  cellSize?: number | undefined;
}

export interface MapOptions extends LevelOptions {
  /** The path of the map. The files that it names lie relative to it. */
  file?: string | undefined;
  /** The text of each file that `filesOfMap` names. */
  files?: Readonly<Record<string, string>> | undefined;
  /** @internal An option as its user spells it, for messages. */
  spell?: (option: keyof LevelOptions) => string;
  /** @internal The ends of a route, in place of the marks. A thin shape takes the cell on its other side. */
  ends?: (grid: Grid) => { from: Point | undefined; to: Point | undefined };
  /** @internal What is in `doubtful` blocks too. */
  isStrict?: boolean;
  /** @internal A role for which nothing is found is no error, since another level may have it. */
  mayLackMarks?: boolean;
  /**
   * @internal The grid that version 2 of the arena played, for its stored results: shapes block only the centres that
   * they cover, a capsule is a rectangle, a solid IntGrid layer is all wall, and fewer names are read.
   */
  isFirstReading?: boolean;
}

/** Some things of one layer that were taken for a role, or passed over, for one reason. */
export interface Taken {
  role: Role | 'nothing';
  /** What bears the name: a layer, an object, a class, a property and so on. */
  by: string;
  name: string;
  layer: string;
  count: number;
  /** What is counted: `tile`, `object`, `entity` or `cell`. */
  noun: string;
}

export interface LevelReading {
  editor: string;
  /** Of an LDtk project: this level, and all of them. */
  name?: string | undefined;
  levels?: string[] | undefined;
  /** In the level's pixels, as are `cellSize` and `origin`. */
  tileSize: number;
  cellSize: number;
  /** The top left corner of the cell 0,0. */
  origin: Point;
  taken: Taken[];
  /** Names that look like marks of collision, on things that were not taken for walls. */
  doubtful?: string[] | undefined;
  /** @internal The cells of the players after the first. */
  otherPlayers: Point[];
  /** @internal Names that were given and that nothing has, each as a message. */
  unknown: string[];
  /** What the editor calls each of the map's `spawns`. */
  spawnNames: string[];
  /** Every name that the level offers, by what bears it. */
  names: Record<string, string[]>;
  warnings: string[];
}

/** Reads one format. Each function gives undefined for a text in another, and throws an `InputError` for a faulty one. */
export interface MapReader {
  read(text: string, options: MapOptions): GameMap | undefined;
  /** The other files that it needs, as far as those in `options.files` show. */
  files?(text: string, options: MapOptions): string[] | undefined;
}
