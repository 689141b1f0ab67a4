// A report is the page's own markup and styles, less all that needs a script or a server.
import { formatNumber } from '../wording.js';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const CONTROLS = '.tabs, .actions, .ring, [aria-live], :is(label, .picker):has(input), input, .row-count';
const INVITATION = /(?<=^|\. )Click [^.]*\. ?/g;

function element(tag: string, text: string, className?: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text }, className && { className });
}

/** Without the fonts, which are files of the server. */
function pageStyles(): string {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  return rules.flatMap((rule) => (rule instanceof CSSFontFaceRule ? [] : rule.cssText)).join('\n');
}

/** The page holds only a table's first rows, above room for the others. */
function closeTable(grid: HTMLElement): void {
  const table = grid.querySelector('table')!;
  const [shown, all] = [table.tBodies[0].rows.length, Number(table.ariaRowCount) - 1];
  grid.style.maxHeight = 'none';
  table.tBodies[0].style.height = 'auto';
  if (shown < all) grid.after(element('p', `The first ${shown} of ${formatNumber(all)} rows.`, 'muted'));
}

function stillCopy(shown: HTMLElement): HTMLElement {
  const copy = shown.cloneNode(true) as HTMLElement;
  const all = (selector: string): NodeListOf<HTMLElement> => copy.querySelectorAll(selector);
  // A copy of a picker forgets what was chosen.
  const chosen = [...shown.querySelectorAll('select')].map(({ selectedOptions }) => selectedOptions[0]?.text ?? '');
  all('select').forEach((picker, index) => picker.replaceWith(element('strong', chosen[index])));
  all(CONTROLS).forEach((control) => control.remove());
  all('a, table button').forEach((link) => link.replaceWith(element('span', link.textContent)));
  all('button').forEach((button) => button.remove());
  all('.canvas').forEach((canvas) =>
    ['role', 'aria-label', 'tabindex'].forEach((name) => canvas.removeAttribute(name)),
  );
  all('.caption').forEach((caption) => (caption.textContent = caption.textContent.replace(INVITATION, '')));
  all('.grid').forEach(closeTable);
  return copy;
}

/** One HTML file of what an element shows. Figures are drawn for the width that it has now, so it keeps that. */
export function reportFile(title: string, shown: HTMLElement): Blob {
  const html = `<!doctype html>
<html lang="en" data-theme="${document.documentElement.dataset.theme}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
${element('title', title).outerHTML}
<style>${pageStyles()}</style>
<main class="report" style="box-sizing: content-box; max-width: ${shown.clientWidth}px">
${element('h1', title).outerHTML}
${stillCopy(shown).innerHTML}
</main>
</html>
`;
  return new Blob([html], { type: 'text/html' });
}
