import { Readable } from 'node:stream';
import { Threads } from '../../base/Threads.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { distinctHeadings } from '../../downloads/catalogDownloads.js';
import { type Download, matrixDownload, tableDownload } from '../../downloads/Download.js';
import { loadPlan, type RunFacts, sampleNames } from '../../downloads/runRecords.js';
import type { LabelledMatrix, LabelledValues } from '../../formats/write/LabelledMatrix.js';
import { type Table, tableOf } from '../../formats/write/Table.js';
import type { Run } from '../../generated/prisma/client.js';
import { type Database, fromJson, type Store } from '../../store/Store.js';
import { describeColumns, type MatrixRecipe } from '../common/MatrixRecipe.js';
import { fileOf } from '../common/ResultTable.js';
import { loadSummary } from '../common/summaries.js';
import { Observations } from '../groups/Observations.js';
import type { DifferentialExpressionPlan } from './DifferentialExpressionPlan.js';
import type { DifferentialExpressionSummary } from './DifferentialExpressionSummary.js';
import { rScript } from './rScript.js';
import { GENE_TESTS } from './tables.js';

export async function matrixRecipe(
  { matrix, groups }: DifferentialExpressionPlan,
  db: Database,
  runId: number,
): Promise<MatrixRecipe> {
  const { libraries } = await loadSummary<DifferentialExpressionSummary>(db, runId);
  return libraries ? { matrix, sums: { members: new Observations(groups).members, libraries } } : { matrix };
}

/** Every gene's counts in each sample, before any filter. */
async function storedCounts(store: Store, runId: number): Promise<LabelledMatrix> {
  const { matrix } = await loadPlan<DifferentialExpressionPlan>(store.db, runId);
  const source = await MatrixSource.load({ store, threads: new Threads(1) }, matrix.scores?.genes ?? matrix);
  async function* rows(): AsyncGenerator<LabelledValues> {
    for await (const { labels, values } of source.storedRows(() => undefined).rows)
      yield { label: labels[0], symbol: null, values };
  }
  const columns = await sampleNames(store.db, matrix.datasetId, matrix.samples);
  return { columns, hasSymbols: false, rowCount: source.mergedRowCount(), rows: rows() };
}

async function countedSamples({ db }: Store, runId: number): Promise<Table> {
  const { matrix } = await loadPlan<DifferentialExpressionPlan>(db, runId);
  const columns = await describeColumns(db, runId, { matrix });
  const all = await db.sample.findMany({ where: { datasetId: matrix.datasetId }, orderBy: { position: 'asc' } });
  return tableOf(
    distinctHeadings(['sample'], [...columns[0].cells.keys()], ['reads']),
    columns.map(({ name, cells }, column) => [name, ...cells.values(), all[matrix.samples[column]].total]),
  );
}

function script(runId: number): Download {
  return {
    name: 'script',
    title: 'An R script that repeats the test with edgeR and limma',
    formats: ['R'],
    async write({ db }) {
      const { plan, attributes } = await db.runRecord.findUniqueOrThrow({ where: { runId } });
      return Readable.from([rScript(runId, fromJson(plan), fromJson(attributes))]);
    },
  };
}

/** The script repeats today's method, so a run of another version has none. */
export function downloads(run: Run, { isCurrent, valueKind }: RunFacts): Download[] {
  const { id } = run;
  const ofCounts = [
    {
      ...matrixDownload('counts', 'Counts of every gene, before any filter', (store) => storedCounts(store, id)),
      computed: true,
    },
    tableDownload('samples', 'Samples of those counts, before any are added up', (store) => countedSamples(store, id)),
  ];
  return [fileOf(GENE_TESTS, run), ...(isCurrent ? [script(id), ...(valueKind === 'COUNTS' ? ofCounts : [])] : [])];
}
