import { publicId } from '../../base/publicIds.js';
import { prefixed } from '../../downloads/columns.js';
import { type Download, tableDownload } from '../../downloads/Download.js';
import { type Cell, type Table, tableOf } from '../../formats/write/Table.js';
import type { Run } from '../../generated/prisma/client.js';
import { jaccard, type OverlapCounts, overlapLog10P } from '../../methods/comparison/measureOverlap.js';
import type { Store } from '../../store/Store.js';
import { fileOf, summaryFile } from '../common/ResultTable.js';
import { loadSummary } from '../common/summaries.js';
import { readsCollections } from '../enrichment/downloads.js';
import type { ComparisonSummary } from './ComparisonSummary.js';
import { COMPARED_GENES, COMPARED_SETS, COMPARED_TERMS } from './tables.js';

async function contrastsTable({ db }: Store, runId: number): Promise<Table> {
  const { contrasts } = await loadSummary<ComparisonSummary>(db, runId);
  const [datasets, results] = await Promise.all([
    db.dataset.findMany({ where: { id: { in: contrasts.flatMap(({ datasetId }) => datasetId ?? []) } } }),
    db.importedResults.findMany({ where: { id: { in: contrasts.flatMap(({ resultsId }) => resultsId ?? []) } } }),
  ]);
  return tableOf(
    [
      'contrast',
      'dataset',
      'levels',
      'independentStudy',
      'differentialExpression',
      'enrichment',
      'within',
      'results',
      'place',
    ],
    contrasts.map(({ number, datasetId, resultsId, levels, testsRunId, ...contrast }) => [
      number,
      datasets.find(({ id }) => id === datasetId)?.name ?? null,
      levels.join('; '),
      contrast.independentStudy,
      testsRunId === null ? null : publicId('run', testsRunId),
      publicId('run', contrast.enrichmentRunId),
      contrast.within ?? null,
      results.find(({ id }) => id === resultsId)?.name ?? null,
      contrast.place ?? number,
    ]),
  );
}

const AGREEMENT = ['effectCorrelation', 'sameDirectionCount', 'sharedSampleCount', 'sharedSubjectCount'] as const;
const COUNTS = ['universeSize', 'firstCount', 'secondCount', 'sharedCount'] as const;
const OVERLAPS = ['genes', 'terms'].flatMap((kind) => prefixed(kind, [...COUNTS, 'jaccard', 'log10P']));

function overlapCells(overlap: OverlapCounts): Cell[] {
  return [...COUNTS.map((name) => overlap[name]), jaccard(overlap), overlapLog10P(overlap)];
}

export function downloads(run: Run): Download[] {
  return [
    fileOf(COMPARED_TERMS, run),
    ...(readsCollections(run) ? [fileOf(COMPARED_SETS, run)] : []),
    fileOf(COMPARED_GENES, run),
    tableDownload('contrasts', 'Contrasts', (store) => contrastsTable(store, run.id)),
    summaryFile<ComparisonSummary>(
      run,
      {
        name: 'pairs',
        title: 'Agreement of each pair of contrasts',
        columns: ['first', 'second', ...AGREEMENT, ...OVERLAPS],
      },
      ({ pairs }) =>
        pairs.map((pair) => [
          pair.first + 1,
          pair.second + 1,
          ...AGREEMENT.map((name) => pair[name]),
          ...[pair.geneOverlap, pair.termOverlap].flatMap(overlapCells),
        ]),
    ),
  ];
}
