import { fileName, saveFile } from '../saveFile.js';
import { PALETTES } from './palette.js';
import { type Draw, Sheet } from './Sheet.js';
import { svg } from './svg.js';

const MARGIN = 12;
/** A figure of 560 pixels, set 7 inches wide, then has over 300 dots an inch. */
const PNG_SCALE = 4;
const LEAST_WIDTH = 560;

async function rasterize(source: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Draws a figure again on white, whatever the page's theme, and downloads it. */
export async function saveFigure<Data>(
  data: Data,
  options: { draw: Draw<Data>; title: string; width: number; format: 'svg' | 'png' },
): Promise<void> {
  const { draw, title, format } = options;
  const sheet = new Sheet(Math.max(options.width, LEAST_WIDTH), PALETTES.light);
  const picture = sheet.compose(draw(data, sheet));
  const [width, height] = [picture.width, picture.height].map((size) => Math.ceil(size) + 2 * MARGIN);

  const { element } = picture;
  element.setAttribute('width', String(width));
  element.setAttribute('height', String(height));
  element.setAttribute('viewBox', `${-MARGIN} ${-MARGIN} ${width} ${height}`);
  element.prepend(svg('title', {}, title), svg('rect', { x: -MARGIN, y: -MARGIN, width, height, fill: '#ffffff' }));

  const source = new XMLSerializer().serializeToString(element);
  const file = format === 'png' ? await rasterize(source) : new Blob([source], { type: 'image/svg+xml' });
  saveFile(file, fileName(title, format));
}
