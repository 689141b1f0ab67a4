import type { BiclusterPattern, ListedBiclusterFragment as Bicluster } from '../../generated/operations.js';
import { type Column, number, pValue, text } from '../../tables/columns.js';

const PATTERN_NAMES: Record<BiclusterPattern, string> = {
  CONSTANT: 'Constant',
  SHIFTING: 'Shifting',
  SCALING: 'Scaling',
  SHIFT_AND_SCALE: 'Shift and scale',
  ORDER_PRESERVING: 'Order-preserving',
};

export const MEASURES = { volume: 'Volume', msa: 'MSA', msr: 'MSR', geneVariance: 'Gene variance', geneCount: 'Genes' };
export type Measure = keyof typeof MEASURES;

export const sampleCount = ({ volume, geneCount }: Bicluster): number => volume / geneCount;

export function biclusterColumns(biclusters: Bicluster[]): Column<Bicluster>[] {
  const columns: Column<Bicluster>[] = [
    text('Bicluster', (row) => row.number, { show: (row) => `No. ${row.number}`, width: 92 }),
    text('Pattern', (row) => row.pattern && PATTERN_NAMES[row.pattern], { width: 130 }),
    number('Genes', (row) => row.geneCount, { width: 72 }),
    number('Samples', sampleCount, { width: 84 }),
    number('MSA', (row) => row.msa, { width: 68, hint: 'Maximal standard area: lower is more coherent' }),
    number('MSR', (row) => row.msr, { width: 76, hint: 'Mean squared residue: lower is more coherent' }),
    number('Variance', (row) => row.geneVariance, { width: 88, hint: 'Gene variance: higher is less flat' }),
    pValue('p', (row) => row.pValue, { hint: 'The chance of one as striking in shuffled rows' }),
    number('Terms', (row) => row.enrichedTermCount, { width: 72, hint: 'Enriched GO terms' }),
  ];
  return columns.filter(({ value }) => biclusters.some((row) => value(row) != null));
}
