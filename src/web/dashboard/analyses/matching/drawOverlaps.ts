import { scatterPanel } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { MatchedSetsFragment as Match } from '../../generated/operations.js';
import { setAddress, setName } from '../../results/geneSets.js';
import { counted } from '../../wording.js';

export function drawOverlaps({ matches }: { matches: Match[] }, sheet: Sheet): Drawing {
  const { categories, faint } = sheet.palette;
  const isSignificant = ({ pValue }: Match): boolean => pValue.adjusted! < 0.05;
  const panel = scatterPanel(matches, sheet, {
    place: ({ jaccard, pValue }) => [jaccard, -pValue.log10P],
    colour: (match) => (isSignificant(match) ? categories[Number(!match.mutual)] : faint),
    name: (match) => isSignificant(match) && setName(match.first),
    labels: 8,
    tip: ({ first, second, sharedCount }) => ({
      key: setAddress(first),
      lines: [setName(first), `shares ${counted(sharedCount, 'gene')} with ${setName(second)}`],
    }),
    x: { label: 'Overlap (Jaccard index)', zero: true },
    y: { label: '−log₁₀ p', zero: true },
  });
  const swatches = [
    { label: "Each is the other's best match", colour: categories[0] },
    { label: 'One way only', colour: categories[1] },
    { label: 'q ≥ 0.05', colour: faint },
  ];
  return { panels: [panel], legends: [{ swatches }] };
}
