import { PALETTES } from './palette.js';
import { type Draw, Sheet } from './Sheet.js';
import { svg } from './svg.js';

const MARGIN = 12;
const LEAST_WIDTH = 560;
/** XML has no way to write these, and a file with one cannot be opened. */
const UNWRITABLE = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A figure as an SVG file that stands alone, on white whatever the page's theme. */
export function figureFile<Data>(
  data: Data,
  options: { draw: Draw<Data>; title: string; width: number },
  serialize: (element: SVGSVGElement) => string,
): string {
  const sheet = new Sheet(Math.max(options.width, LEAST_WIDTH), PALETTES.light);
  const picture = sheet.compose(options.draw(data, sheet));
  const [width, height] = [picture.width, picture.height].map((size) => Math.ceil(size) + 2 * MARGIN);

  const { element } = picture;
  element.setAttribute('width', String(width));
  element.setAttribute('height', String(height));
  element.setAttribute('viewBox', `${-MARGIN} ${-MARGIN} ${width} ${height}`);
  const paper = svg('rect', { x: -MARGIN, y: -MARGIN, width, height, fill: '#ffffff' });
  element.prepend(svg('title', {}, options.title), paper);
  return serialize(element).replace(UNWRITABLE, '\ufffd');
}
