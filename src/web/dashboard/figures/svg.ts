/** Fonts that any journal, and any machine that opens a download, has. */
export const FONT_FAMILY = 'Helvetica, Arial, sans-serif';
export const FONT_SIZE = 12;

let pen: CanvasRenderingContext2D | undefined;
let ruler = (text: string, size: number): number => {
  pen ??= document.createElement('canvas').getContext('2d')!;
  pen.font = `${size}px ${FONT_FAMILY}`;
  return pen.measureText(text).width;
};

/** For where there is no browser to measure text. */
export function measureTextWith(other: typeof ruler): void {
  ruler = other;
}

/** Text goes in as text nodes, so none of it is ever read as markup. */
export function svg<Name extends keyof SVGElementTagNameMap>(
  name: Name,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElementTagNameMap[Name] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  element.append(...children);
  return element;
}

export function group(attributes: Record<string, string | number>, children: Node[]): SVGGElement {
  const element = svg('g', attributes);
  for (const child of children) element.append(child);
  return element;
}

export function textWidth(text: string, size = FONT_SIZE): number {
  return ruler(text, size);
}

export function widest(texts: readonly string[], size = FONT_SIZE): number {
  return texts.reduce((most, text) => Math.max(most, textWidth(text, size)), 0);
}

/** The text, cut in its middle if it is too wide, because related names tend to differ at their ends. */
export function fitText(text: string, width: number, size = FONT_SIZE): string {
  let fitted = text;
  for (
    let kept = Math.min(text.length - 1, Math.floor(width / 3));
    kept > 1 && textWidth(fitted, size) > width;
    kept--
  ) {
    const head = Math.ceil(kept * 0.55);
    fitted = `${text.slice(0, head).trimEnd()}…${text.slice(text.length - kept + head).trimStart()}`;
  }
  return fitted;
}

/** The text in at most so many lines, of which the last is cut if need be. */
export function wrapText(
  text: string,
  { width, lines, size }: { width: number; lines: number; size: number },
): string[] {
  const wrapped: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${wrapped.at(-1)} ${word}`;
    const continues = wrapped.length === lines || (wrapped.length > 0 && textWidth(longer, size) <= width);
    if (continues) wrapped[wrapped.length - 1] = longer;
    else wrapped.push(word);
  }
  return wrapped.map((line) => fitText(line, width, size));
}
