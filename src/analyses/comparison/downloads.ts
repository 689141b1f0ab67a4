import { publicId } from '../../base/publicIds.js';
import {
  type Columns,
  named,
  otherTest,
  type OtherTest,
  prefixed,
  pValue,
  stored,
  TERM_COLUMNS,
} from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { storedTable } from '../../downloads/storedTable.js';
import { type Cell, type Table, tableOf } from '../../formats/write/Table.js';
import type { Run } from '../../generated/prisma/client.js';
import { jaccard, type OverlapCounts, overlapLog10P } from '../../methods/comparison/measureOverlap.js';
import { sql, type Sql } from '../../store/pagedList.js';
import type { Store } from '../../store/Store.js';
import { loadSummary } from '../common/summaries.js';
import { otherTermTest } from '../enrichment/termTestColumns.js';
import type { Evidence } from './combineContrasts.js';
import type { ComparisonSummary, Contrast } from './ComparisonSummary.js';
import { heterogeneity, pooledEffect } from './pooledEffect.js';

/** Of the `TermComparison` or `GeneComparison` c. */
function evidenceColumns(effect: string, transform?: (value: number) => number): Columns[] {
  const pooled: Columns = {
    names: [effect, `${effect}Lower`, `${effect}Upper`, 'cochranQ', 'heterogeneityP', 'iSquared', 'tauSquared'],
    value: sql`to_json(c)`,
    cells(evidence: Evidence) {
      const [mean, spread] = [pooledEffect(evidence, transform), heterogeneity(evidence)];
      const cells = [
        mean?.estimate,
        mean?.lower,
        mean?.upper,
        spread?.q,
        spread?.pValue.p,
        spread?.iSquared,
        spread?.tauSquared,
      ];
      return cells.map((cell) => cell ?? null);
    },
  };
  return [
    ...stored('c', 'testedCount', 'significantCount', 'z'),
    pValue(sql`c."combinedLog10P"`, 'combined'),
    ...stored('c', 'combinedAdjusted'),
    pValue(sql`c."replicationLog10P"`, 'replication'),
    ...stored('c', 'replicationAdjusted', 'replicated'),
    pooled,
  ];
}

function testOf({ number }: Contrast, runId: number): OtherTest {
  return { suffix: number, runId, position: sql`c.tests[${number}::int]` };
}

async function termsTable(
  store: Store,
  runId: number,
  { join, names }: { join: Sql; names: Columns[] },
): Promise<Table> {
  const { contrasts } = await loadSummary<ComparisonSummary>(store.db, runId);
  const source = { from: sql`"TermComparison" c ${join}`, where: sql`c."runId" = ${runId}`, position: sql`c.position` };
  return storedTable(store, source, [
    names,
    evidenceColumns('oddsRatio', Math.exp),
    contrasts.map((contrast) => otherTermTest(testOf(contrast, contrast.enrichmentRunId))),
  ]);
}

async function genesTable(store: Store, runId: number): Promise<Table> {
  const { contrasts } = await loadSummary<ComparisonSummary>(store.db, runId);
  const source = {
    from: sql`"GeneComparison" c LEFT JOIN "Gene" g ON g.id = c."geneId"`,
    where: sql`c."runId" = ${runId}`,
    position: sql`c.position`,
  };
  const own = ['log2FoldChange', 'hedgesG', 'log10P', 'adjusted'];
  return storedTable(store, source, [
    stored('g', 'symbol', 'accession'),
    named({ geneName: sql`g.name` }),
    stored('c', 'up'),
    evidenceColumns('effect'),
    contrasts.map((contrast) => otherTest('GeneTest', own, testOf(contrast, contrast.testsRunId))),
  ]);
}

async function contrastsTable({ db }: Store, runId: number): Promise<Table> {
  const { contrasts } = await loadSummary<ComparisonSummary>(db, runId);
  const datasets = await db.dataset.findMany({
    where: { id: { in: contrasts.map(({ datasetId }) => datasetId) } },
    select: { id: true, name: true },
  });
  return tableOf(
    ['contrast', 'dataset', 'levels', 'independentStudy', 'differentialExpression', 'enrichment'],
    contrasts.map(({ number, datasetId, levels, independentStudy, testsRunId, enrichmentRunId }) => [
      number,
      datasets.find(({ id }) => id === datasetId)!.name,
      levels.join('; '),
      independentStudy,
      publicId('run', testsRunId),
      publicId('run', enrichmentRunId),
    ]),
  );
}

async function pairsTable({ db }: Store, runId: number): Promise<Table> {
  const { pairs } = await loadSummary<ComparisonSummary>(db, runId);
  const own = ['effectCorrelation', 'sameDirectionCount', 'sharedSampleCount', 'sharedSubjectCount'] as const;
  const counts = ['universeSize', 'firstCount', 'secondCount', 'sharedCount'] as const;
  const overlapCells = (overlap: OverlapCounts): Cell[] => [
    ...counts.map((name) => overlap[name]),
    jaccard(overlap),
    overlapLog10P(overlap),
  ];
  const overlaps = ['genes', 'terms'].flatMap((kind) => prefixed(kind, [...counts, 'jaccard', 'log10P']));
  return tableOf(
    ['first', 'second', ...own, ...overlaps],
    pairs.map((pair) => [
      pair.first + 1,
      pair.second + 1,
      ...own.map((name) => pair[name]),
      ...[pair.geneOverlap, pair.termOverlap].flatMap(overlapCells),
    ]),
  );
}

export function downloads({ id, collectionIds }: Run): Download[] {
  const terms = { join: sql`JOIN "Term" term ON term.id = c."termId"`, names: TERM_COLUMNS };
  const sets = {
    join: sql`JOIN "CollectionSet" s ON s.id = c."setId" JOIN "Collection" own ON own.id = s."collectionId"`,
    names: named({ collection: sql`own.name`, set: sql`s.name` }),
  };
  const ofSets = tableDownload('sets', 'Each set of the collections across the contrasts', (store) =>
    termsTable(store, id, sets),
  );
  return [
    tableDownload('terms', 'Each GO term across the contrasts', (store) => termsTable(store, id, terms)),
    ...(collectionIds.length > 0 ? [ofSets] : []),
    tableDownload('genes', 'Each gene across the contrasts', (store) => genesTable(store, id)),
    tableDownload('contrasts', 'Contrasts', (store) => contrastsTable(store, id)),
    tableDownload('pairs', 'Agreement of each pair of contrasts', (store) => pairsTable(store, id)),
  ];
}
