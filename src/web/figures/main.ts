// What the server loads to draw figures: the dashboard's own views and drawing code, with no browser around them.
import { create, type Font, registerFormat } from 'fontkit/core';
import { TTFFont } from 'fontkit/formats/TTFFont';
import { DOMParser } from 'linkedom/worker';
import { cacheExchange, Client, fetchExchange } from 'urql';
import type { Drawable } from '../dashboard/figures/Figure.js';
import { figureFile } from '../dashboard/figures/figureFile.js';
import { measureTextWith } from '../dashboard/figures/svg.js';
import { fileStem } from '../dashboard/saveFile.js';
import { renderView } from './renderView.js';

interface FoundFigure {
  /** Unique in its view. */
  name: string;
  title: string;
  /** Null if the result has only one. */
  view: string | null;
  toSvg: (width: number) => string;
}

/** Gives the drawing code a document to make its elements in, and a font with the widths of Helvetica. */
export function setUp(fontFile: Uint8Array): void {
  Object.assign(globalThis, { document: new DOMParser().parseFromString('<svg></svg>', 'image/svg+xml') });
  registerFormat(TTFFont);
  const font = create(fontFile) as Font;
  measureTextWith((text, size) => (font.layout(text).advanceWidth * size) / font.unitsPerEm);
}

function serialize(element: SVGSVGElement): string {
  element.setAttribute('xmlns', element.namespaceURI!);
  return element.outerHTML;
}

function named(figures: Drawable[], view: string | null): FoundFigure[] {
  const stems = figures.map(({ title }) => fileStem(title));
  return figures.map(({ title, draw, data }, index) => {
    const namesakes = stems.slice(0, index).filter((stem) => stem === stems[index]).length;
    const name = namesakes > 0 ? `${stems[index]}-${namesakes + 1}` : stems[index];
    return { name, title, view, toSvg: (width) => figureFile(data, { draw, title, width }, serialize) };
  });
}

/** A run's figures view by view, or those of the view that is chosen. `ask` answers the body of a GraphQL request. */
export async function* figuresOf(
  runId: string,
  choices: URLSearchParams,
  ask: (request: string) => Promise<string>,
): AsyncGenerator<FoundFigure> {
  const client = new Client({
    url: '/graphql',
    suspense: true,
    preferGetMethod: false,
    exchanges: [cacheExchange, fetchExchange],
    fetch: async (_, request) =>
      new Response(await ask(request!.body as string), { headers: { 'content-type': 'application/json' } }),
  });
  const first = await renderView(client, runId, choices);
  const chosen = first.views.find((view) => view === choices.get('view'));
  const errors: unknown[] = [];
  for (const [index, view] of (chosen || first.views.length === 0 ? [chosen ?? null] : first.views).entries()) {
    const address = new URLSearchParams({ ...Object.fromEntries(choices), view: view ?? '' });
    const rendered = index === 0 ? first : await renderView(client, runId, address);
    yield* named(rendered.figures, view);
    errors.push(...rendered.errors);
  }
  // Whoever has found a figure by now has no use for the errors of others.
  if (errors.length > 0) throw errors[0];
}
