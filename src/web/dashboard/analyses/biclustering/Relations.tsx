import type { ReactNode } from 'react';
import type {
  ListedAssociationFragment as Association,
  ListedVariantFragment as Variant,
} from '../../generated/operations.js';
import { type Column, number, pValue, qValue, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { sampleCount } from './measures.js';

const ASSOCIATION_COLUMNS: Column<Association>[] = [
  text('Attribute', (row) => row.attribute, { width: 96 }),
  text('Finding', (row) => row.description),
  pValue('p', (row) => row.pValue),
  qValue('q', (row) => row.pValue),
];

const VARIANT_COLUMNS: Column<Variant>[] = [
  number('Genes', (row) => row.geneCount, { width: 72 }),
  number('Shared', (row) => row.sharedGeneCount, { width: 76, hint: 'The genes that this bicluster has too' }),
  number('Samples', sampleCount, { width: 84 }),
  number('MSA', (row) => row.msa, { width: 68 }),
  text('Members', (row) => row.genes.join(', ')),
];

/** The attributes that a bicluster goes with, and the biclusters that repeat it. */
export function Relations({ associations, variants }: { associations: Association[]; variants: Variant[] }): ReactNode {
  if (associations.length + variants.length === 0) return null;
  return (
    <div className="pair">
      {associations.length > 0 && (
        <TableCard
          title="Goes with"
          caption="Attributes of the samples, tested by subject and adjusted over all biclusters."
          rows={associations}
          columns={ASSOCIATION_COLUMNS}
          visibleRows={5}
        />
      )}
      {variants.length > 0 && (
        <TableCard
          title="Variants"
          caption="Biclusters that repeat this one, in their genes or their profile."
          rows={variants}
          columns={VARIANT_COLUMNS}
          visibleRows={5}
        />
      )}
    </div>
  );
}
