import { named, pValue, setId, stored, WITH_GENE } from '../../downloads/columns.js';
import type * as Api from '../../generated/graphql.js';
import { columnsOf } from '../../store/columnsOf.js';
import { sql } from '../../store/pagedList.js';
import { atLeast, atMost, below, equals } from '../common/filters.js';
import { inGeneSet } from '../common/geneSets.js';
import type { FileTable, ResultTable } from '../common/ResultTable.js';

const t = columnsOf('Bicluster');
export const NUMBER = named({ bicluster: sql`${t.position} + 1` });

export const BICLUSTERS: ResultTable<'Bicluster', Api.BiclusteringBiclustersArgs> = {
  model: 'Bicluster',
  filters: {
    minGenes: atLeast(t.geneCount),
    minSamples: atLeast(t.sampleCount),
    maxMsa: atMost(t.msa),
    maxMsr: atMost(t.msr),
    enriched: equals(sql`coalesce(${t.enrichedTermCount}, 0) > 0`),
    maxP: (p) => below(t.log10P)(Math.log10(Math.max(p, Number.MIN_VALUE))),
    pattern: equals(sql`${t.pattern}::text`),
    gene: (name) => sql`EXISTS (
      SELECT FROM "ResultRow" r ${WITH_GENE}
      WHERE ${inGeneSet(t.runId, t.position)}
        AND lower(${name}) IN (lower(r.labels[1]), lower(g.symbol), lower(g.accession)))`,
    attribute: (name) => sql`EXISTS (
      SELECT FROM "BiclusterAssociation" WHERE "runId" = ${t.runId} AND bicluster = ${t.position} AND attribute = ${name})`,
  },
  orders: {
    MSA: t.msa,
    MSR: t.msr,
    VOLUME: t.volume,
    GENE_VARIANCE: t.geneVariance,
    GENE_COUNT: t.geneCount,
    ENRICHED_TERMS: t.enrichedTermCount,
  },
  file: {
    name: 'biclusters',
    title: 'Biclusters',
    columns: () => [
      named({ id: setId('bicluster', t.runId, t.position) }),
      NUMBER,
      stored(t.geneCount, t.sampleCount, t.pattern),
      pValue(t.log10P),
      stored(t.msa, t.msr, t.volume, t.geneVariance, t.enrichedTermCount),
      stored(t.name, t.variantCount, t.warning),
    ],
  },
};

const association = columnsOf('BiclusterAssociation');

export const ASSOCIATIONS: FileTable = {
  model: 'BiclusterAssociation',
  file: {
    name: 'associations',
    title: 'Attributes that each bicluster goes with',
    columns: () => [
      named({ bicluster: sql`${association.bicluster} + 1` }),
      stored(association.attribute, association.basis, association.level, association.higher, association.description),
      pValue(association.log10P),
      stored(association.adjusted, association.isBatch),
    ],
  },
};

const variant = columnsOf('BiclusterVariant');

export const VARIANTS: FileTable = {
  model: 'BiclusterVariant',
  file: {
    name: 'variants',
    title: 'Variants of each bicluster',
    columns: (_, { datasetId }) => [
      named({ bicluster: sql`${variant.bicluster} + 1` }),
      stored(variant.geneCount, variant.sampleCount, variant.sharedGeneCount),
      stored(variant.msa, variant.msr, variant.volume, variant.geneVariance, variant.genes),
      named({
        samples: sql`ARRAY(
          SELECT s.name FROM unnest(${variant.samples}) WITH ORDINALITY member(position, number)
          JOIN "Sample" s ON s."datasetId" = ${datasetId} AND s.position = member.position ORDER BY member.number)`,
      }),
    ],
    listLength: sql`${variant.geneCount} + ${variant.sampleCount}`,
  },
};
