import type { BiclusterPattern, ListedBiclusterFragment as Bicluster } from '../../generated/operations.js';
import { type Column, number, pValue, type Table, tableOf, text } from '../../tables/columns.js';

const PATTERN_NAMES: Record<BiclusterPattern, string> = {
  CONSTANT: 'Constant',
  SHIFTING: 'Shifting',
  SCALING: 'Scaling',
  SHIFT_AND_SCALE: 'Shift and scale',
  ORDER_PRESERVING: 'Order-preserving',
};

export const MEASURES = { volume: 'Volume', msa: 'MSA', msr: 'MSR', geneVariance: 'Gene variance', geneCount: 'Genes' };
export type Measure = keyof typeof MEASURES;

export const sampleCount = ({ volume, geneCount }: Pick<Bicluster, 'volume' | 'geneCount'>): number =>
  volume / geneCount;

export function biclusterColumns(biclusters: Bicluster[]): Column<Bicluster>[] {
  const columns: Column<Bicluster>[] = [
    text('Bicluster', (row) => row.number, { show: (row) => `No. ${row.number}`, width: 92 }),
    text('Name', (row) => [row.name, row.warning && '[batch]'].filter(Boolean).join(' ') || null, { width: 300 }),
    number('Genes', (row) => row.geneCount, { width: 72 }),
    number('Samples', sampleCount, { width: 84 }),
    pValue('p', (row) => row.pValue, { width: 112, hint: 'The chance of one as striking in shuffled rows' }),
    number('MSA', (row) => row.msa, { width: 68, hint: 'Maximal standard area: lower is more coherent' }),
    number('MSR', (row) => row.msr, { width: 76, hint: 'Mean squared residue: lower is more coherent' }),
    number('Variance', (row) => row.geneVariance, { width: 88, hint: 'Gene variance: higher is less flat' }),
    text('Pattern', (row) => row.pattern && PATTERN_NAMES[row.pattern], { width: 130 }),
    number('Variants', (row) => row.variantCount || null, { width: 84, hint: 'Biclusters that repeat it' }),
    number('Terms', (row) => row.enrichedTermCount, { width: 72, hint: 'Enriched GO terms' }),
  ];
  return columns.filter(({ value }) => biclusters.some((row) => value(row) != null));
}

export interface Gene {
  name: string;
  values: number[];
  inverted: boolean;
}

export function valueTable(genes: Gene[], columns: string[]): Table<Gene> {
  return tableOf(genes, [
    text('Gene', (gene) => gene.name),
    ...columns.map((name, index) => number(name, (gene: Gene) => gene.values[index])),
  ]);
}
