import type * as Plot from '@observablehq/plot';
import type { Raster } from './chart.ts';

const SVG = 'http://www.w3.org/2000/svg';

/** Fills the frame with one path for each colour, which takes a small part of the bytes of a rectangle for each cell. */
export function rasterMark({ columns, rows, shades, colors }: Raster): Plot.RenderFunction {
  const paths = colors.map(() => '');
  for (let row = 0; row < rows; row++) {
    for (let start = 0, end = 1; start < columns; start = end++) {
      const shade = shades[row * columns + start]!;
      while (end < columns && shades[row * columns + end] === shade) end++;
      if (shade >= 0) paths[shade] += `M${start} ${row}h${end - start}v1H${start}z`;
    }
  }
  return (
    _index,
    _scales,
    _values,
    { width, height, marginLeft, marginTop, marginRight, marginBottom },
    { document },
  ) => {
    const create = (name: string, attributes: Record<string, string | number>) => {
      const element = document.createElementNS(SVG, name);
      for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
      return element;
    };
    const frame = create('svg', {
      x: marginLeft,
      y: marginTop,
      width: width - marginLeft - marginRight,
      height: height - marginTop - marginBottom,
      viewBox: `0 0 ${columns} ${rows}`,
      preserveAspectRatio: 'none',
      'shape-rendering': 'crispEdges',
    });
    for (const [shade, d] of paths.entries()) if (d) frame.append(create('path', { d, fill: colors[shade]! }));
    return frame;
  };
}
