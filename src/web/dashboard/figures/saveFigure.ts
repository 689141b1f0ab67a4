import { fileName, saveFile } from '../saveFile.js';
import { figureFile } from './figureFile.js';
import type { Draw } from './Sheet.js';

/** A figure of 560 pixels, set 7 inches wide, then has over 300 dots an inch. */
const PNG_SCALE = 4;

async function rasterize(source: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Downloads a figure from the page. */
export async function saveFigure<Data>(
  data: Data,
  options: { draw: Draw<Data>; title: string; width: number; format: 'svg' | 'png' },
): Promise<void> {
  const { title, format } = options;
  const source = figureFile(data, options, (element) => new XMLSerializer().serializeToString(element));
  const file = format === 'png' ? await rasterize(source) : new Blob([source], { type: 'image/svg+xml' });
  saveFile(file, fileName(title, format));
}
