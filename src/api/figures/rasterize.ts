import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';

const SCALE = 4;
/** A larger image is scaled less. Each pixel takes 4 bytes while it is drawn. */
const MAX_PIXELS = 40_000_000;

const readModuleFile = (path: string): Buffer => readFileSync(createRequire(import.meta.url).resolve(path));

/** Regular and bold. Arimo has the widths of Helvetica and Arial, which the SVG names, and needs no installed font. */
export const fonts = (): Buffer[] =>
  ['400Regular', '700Bold'].map((weight) => readModuleFile(`@expo-google-fonts/arimo/${weight}/Arimo_${weight}.ttf`));

let ready: Promise<void> | undefined;

/** An SVG file as a PNG file. */
export async function rasterize(source: string): Promise<Uint8Array> {
  await (ready ??= initWasm(readModuleFile('@resvg/resvg-wasm/index_bg.wasm')));
  const [width, height] = /viewBox="\S+ \S+ (\d+) (\d+)"/.exec(source)!.slice(1).map(Number);
  const drawing = new Resvg(source, {
    fitTo: { mode: 'zoom', value: Math.min(SCALE, Math.sqrt(MAX_PIXELS / (width * height))) },
    // A large heat map is an image of one pixel a cell, which must not be smoothed.
    imageRendering: 1,
    font: { fontBuffers: fonts(), defaultFontFamily: 'Arimo', sansSerifFamily: 'Arimo' },
  });
  try {
    const image = drawing.render();
    const png = image.asPng();
    image.free();
    return png;
  } finally {
    drawing.free();
  }
}
