import { extent } from '../../figures/extent.js';
import { diagonal, scatterPanel } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import { formatNumber } from '../../wording.js';
import { isBeyondChance, type Subclass, subclassName } from './classes.js';

export function drawIcc({ subclasses }: { subclasses: Subclass[] }, sheet: Sheet): Drawing {
  const { mild: split, up: tight } = sheet.palette;
  const place = ({ geneClass, icc }: Subclass): [number, number] => [geneClass.icc!, icc!];
  const domain = [extent([0, ...subclasses.flatMap(place)])[0], 1];
  const panel = scatterPanel(subclasses, sheet, {
    height: Math.min(440, sheet.width),
    place,
    colour: (subclass) => (isBeyondChance(subclass) ? tight : split),
    tip: (subclass) => ({
      key: subclass.id,
      lines: [subclassName(subclass), `ICC from ${place(subclass).map(formatNumber).join(' to ')}`],
    }),
    guides: diagonal(sheet, domain),
    x: { label: 'ICC of the class', domain },
    y: { label: 'ICC of the subclass', domain },
  });
  const swatches = [{ label: 'Subclass', colour: split }];
  if (subclasses.some(isBeyondChance)) swatches.push({ label: 'Tighter than chance (q < 0.05)', colour: tight });
  return { panels: [panel], legends: [{ swatches }] };
}
