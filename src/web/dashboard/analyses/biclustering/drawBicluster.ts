import * as Plot from '@observablehq/plot';
import type { Swatch } from '../../figures/legend.js';
import { profilePanel } from '../../figures/profilePanel.js';
import { scatterPanel } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { ListedBiclusterFragment as Bicluster } from '../../generated/operations.js';
import { counted, formatNumber } from '../../wording.js';
import { type Gene, type Measure, MEASURES, sampleCount } from './measures.js';

interface Profiles {
  columns: string[];
  genes: Gene[];
  /** Given for standardised values. */
  band?: { lower: number[]; upper: number[] };
}

export function drawProfiles({ columns, genes, band }: Profiles, sheet: Sheet): Drawing {
  const { categories, faint, soft } = sheet.palette;
  const lines = genes.map(({ name, values, inverted }) => ({ name, values, colour: categories[Number(inverted)] }));
  const panel = profilePanel(lines, sheet, {
    height: 250,
    columns,
    columnsLabel: 'Sample',
    valuesLabel: band ? 'Standardised expression' : 'Expression (log scale)',
    below:
      band &&
      Plot.areaY([...columns.keys()], {
        x: Plot.identity,
        y1: band.lower,
        y2: band.upper,
        fill: faint,
        fillOpacity: 0.45,
        stroke: soft,
        strokeWidth: 0.8,
      }),
  });
  const swatches: Swatch[] = [{ label: 'Gene', colour: categories[0], shape: 'line' }];
  if (genes.some(({ inverted }) => inverted))
    swatches.push({ label: 'Gene that runs upside down', colour: categories[1], shape: 'line' });
  if (band) swatches.push({ label: 'Band', colour: faint, shape: 'square' });
  return { panels: [panel], legends: [{ swatches }] };
}

export function drawTradeOff(
  { biclusters, across, upward }: { biclusters: Bicluster[]; across: Measure; upward: Measure },
  sheet: Sheet,
): Drawing {
  const [plain, enriched] = sheet.palette.categories;
  const panel = scatterPanel(biclusters, sheet, {
    height: 290,
    place: (bicluster) => [bicluster[across], bicluster[upward]],
    colour: ({ enrichedTermCount }) => (enrichedTermCount ? enriched : plain),
    name: ({ number }) => String(number),
    labels: 25,
    tip: (bicluster) => ({
      key: String(bicluster.number),
      lines: [
        `Bicluster ${bicluster.number}`,
        `${counted(bicluster.geneCount, 'gene')} × ${counted(sampleCount(bicluster), 'sample')}`,
        ...[across, upward].map((measure) => `${MEASURES[measure]} ${formatNumber(bicluster[measure])}`),
      ],
    }),
    x: { label: MEASURES[across] },
    y: { label: MEASURES[upward] },
  });
  const swatches = [
    { label: 'With enriched terms', colour: enriched },
    { label: 'Without', colour: plain },
  ];
  return { panels: [panel], legends: biclusters[0].enrichedTermCount === null ? [] : [{ swatches }] };
}
