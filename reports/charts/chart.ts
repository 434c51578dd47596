// Charts as plain descriptions. Only draw.ts and what it imports need the chart library, which is slow to load.
import type { Grid, Point } from '../../sim/engines/path/maps/grid.ts';

export type Chart = RowsChart | LineChart | Histogram | HeatMap | MapChart | TileChart;
export type Format = (value: number) => string;

export interface Axis {
  format: Format;
  label?: string;
  log?: boolean;
  /** Ticks fall on whole numbers only. */
  whole?: boolean;
}

export interface Row {
  label: string;
  value: number | null;
  low?: number | null;
  high?: number | null;
  /** The value in words, at the end of the row. */
  text: string;
  color?: string;
  /** Marked with a tick: an exact value, a threshold. */
  references?: number[];
  /** Drawn faintly: the measurements behind the value. */
  samples?: number[];
}

/** One labelled row for each estimate: bars, dot plots and forest plots. */
export interface RowsChart extends Axis {
  shape: 'bar' | 'dot';
  rows: Row[];
  /** Marked with a line through all rows. */
  origin?: number;
  referenceColor?: string;
  /** A range to shade. */
  band?: [number, number];
  /** Values that the axis must reach. */
  reach?: number[];
}

export interface LinePoint {
  x: number;
  mean: number | null;
  low: number | null;
  high: number | null;
}

/** A line for each series, inside the band of its interval. */
export interface LineChart {
  shape: 'line';
  series: LinePoint[][];
  x: Axis;
  y: Axis;
  /** A level to mark, such as the exact value. */
  reference?: number | undefined;
  /** Values that the vertical axis must reach. */
  reach?: number[];
}

/** The share in each bin. */
export interface Histogram extends Axis {
  shape: 'histogram';
  bins: { from: number; width: number; counts: number[] };
  /** Marked with a line. */
  marked?: number | null;
}

export interface HeatCell {
  column: number;
  row: number;
  value: number;
  /** How far its interval reaches from the value. */
  error?: number | undefined;
}

export interface HeatAxis {
  label: string;
  values: string[];
}

/** The first row is at the bottom. It brings its own legend. */
export interface HeatMap {
  shape: 'heat';
  cells: HeatCell[];
  x: HeatAxis;
  y: HeatAxis;
  percent: boolean;
}

export interface Spot extends Point {
  color: string;
  /** From 0 to 1; it sets the area of the dot. Default: the size of a cell. */
  weight?: number;
}

/** Cells row by row, each an index into `colors`, or -1 where nothing is drawn. */
export interface Raster {
  columns: number;
  rows: number;
  shades: ArrayLike<number>;
  colors: string[];
}

/** Walls, or ground of several colours, with dots and paths over it. */
export interface MapChart {
  shape: 'map';
  ground: Grid | Raster;
  /** In the cells that positions count, which are more than those of ground that was shrunk. */
  size: Omit<Grid, 'walls'>;
  spots: Spot[];
  paths?: Point[][];
}

/** Named tiles, row by row, each shaded by its share on one scale from 0 to 1. */
export interface TileChart {
  shape: 'tiles';
  tiles: { name: string; share: number | undefined; text: string }[][];
}
