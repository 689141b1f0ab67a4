import { type Library, librarySizes } from '../../catalog/matrix/librarySizes.js';
import { KEEP_VALUES } from '../../catalog/matrix/matrixKernels.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import { indexes } from '../../collections.js';
import type { LabelledMatrix, LabelledValues } from '../../formats/write/LabelledMatrix.js';
import { type Table, tableOf } from '../../formats/write/Table.js';
import type { UsedAttribute } from '../../generated/graphql.js';
import type { Run } from '../../generated/prisma/client.js';
import { rowOf } from '../../methods/DenseMatrix.js';
import { OntomicsError } from '../../OntomicsError.js';
import { sql } from '../../store/pagedList.js';
import { fromJson, type Store } from '../../store/Store.js';
import { Threads } from '../../Threads.js';
import { counted } from '../../wording.js';
import { METHOD_VERSIONS } from '../analyses.js';
import { type Accounting, loadSummary } from '../common/summaries.js';
import { attributeCells } from './catalogDownloads.js';
import { stored } from './columns.js';
import { type Download, matrixDownload, tableDownload } from './Download.js';
import { loadPlan, sampleNames } from './runRecords.js';
import { storedTable } from './storedTable.js';

const MAX_RANKED_VALUES = 50_000_000;

/** How an analysis made its matrix. */
export interface MatrixRecipe {
  matrix: MatrixPlan;
  keepAllRows?: boolean;
  training?: number[];
}

async function loadSymbols({ db }: Store, { annotationSetId }: MatrixPlan): Promise<Map<number, string>> {
  if (annotationSetId === null) return new Map();
  const genes = await db.gene.findMany({ where: { annotationSetId }, select: { id: true, symbol: true } });
  return new Map(genes.map(({ id, symbol }) => [id, symbol]));
}

/** Matrices are not stored, so it is made again from the run's plan, and held to the run's own count of its rows. */
async function analysedMatrix(store: Store, runId: number, recipe: MatrixRecipe): Promise<LabelledMatrix> {
  const { matrix: plan, keepAllRows, training } = recipe;
  const { analysed } = (await loadSummary<{ accounting: Accounting }>(store.db, runId)).accounting;
  const untestable = await store.db.rowExclusion.findUnique({
    where: { runId_reason: { runId, reason: 'UNTESTABLE' } },
  });
  const leftOut = new Set(untestable?.rows);
  const symbols = await loadSymbols(store, plan);
  const source = await MatrixSource.load({ store, threads: new Threads(1) }, plan, { keepAllRows });
  if (plan.ranks && source.mostRows() * plan.samples.length > MAX_RANKED_VALUES) {
    const limit = `may have ${counted(MAX_RANKED_VALUES, 'value')}, since it is ranked in the server's memory`;
    throw new OntomicsError('TOO_LARGE', `A download of ranks ${limit}. Take the dataset's values and rank those.`);
  }
  const scan = await source.scan(KEEP_VALUES, {}, { training });

  async function* rows(): AsyncGenerator<LabelledValues> {
    let count = 0;
    for await (const part of scan.parts) {
      for (const [row, { labels, position, gene }] of part.rows.entries()) {
        if (leftOut.has(position)) continue;
        count++;
        yield { label: labels[0], symbol: gene && symbols.get(gene.id)!, values: rowOf(part.output, row) };
      }
    }
    if (count !== analysed) throw new Error(`Run ${runId} analysed ${analysed} rows, but its matrix now has ${count}.`);
  }
  const columns = await sampleNames(store.db, plan.datasetId, plan.samples);
  return { columns, hasSymbols: plan.annotationSetId !== null, rowCount: analysed, rows: rows() };
}

/** The run has stored its TMM factors, so this reads no counts. */
async function librariesOf(store: Store, { matrix, training }: MatrixRecipe): Promise<Library[] | null> {
  if (matrix.normalization === null) return null;
  const dataset = await store.db.dataset.findUniqueOrThrow({ where: { id: matrix.datasetId } });
  return librarySizes({ store, threads: new Threads(1) }, dataset, matrix, training ?? indexes(matrix.samples.length));
}

async function designTable(
  { db }: Store,
  runId: number,
  plan: MatrixPlan,
  libraries: Library[] | null,
): Promise<Table> {
  const record = await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { attributes: true } });
  const attributes = fromJson<UsedAttribute[]>(record.attributes);
  const columns = attributes.map(attributeCells);
  const names = await sampleNames(db, plan.datasetId);
  return tableOf(
    ['sample', ...attributes.map(({ name }) => name), ...(libraries ? ['librarySize', 'tmmFactor'] : [])],
    plan.samples.map((sample, column) => [
      ...[names[sample], ...columns.map((cells) => cells[sample])],
      ...(libraries ? [libraries[column].size, libraries[column].tmmFactor] : []),
    ]),
  );
}

/** What any run that reads one matrix offers: its samples, the rows that it left out, and the matrix itself. */
export function matrixDownloads<Plan>(run: Run, recipeOf: (plan: Plan) => MatrixRecipe): Download[] {
  const { id, datasetId, analysis, methodVersions } = run;
  const loadRecipe = async ({ db }: Store): Promise<MatrixRecipe> => recipeOf(await loadPlan<Plan>(db, id));
  const excluded = {
    from: sql`"RowExclusion" e CROSS JOIN unnest(e.rows) member(position)
      LEFT JOIN "DatasetRow" r ON r."datasetId" = ${datasetId} AND r.position = member.position`,
    where: sql`e."runId" = ${id}`,
    position: sql`member.position`,
  };
  const matrix = matrixDownload('matrix', 'The matrix as analysed', async (store) =>
    analysedMatrix(store, id, await loadRecipe(store)),
  );
  // Another version of the method might make another matrix.
  const isCurrent = fromJson<Record<string, number>>(methodVersions)[analysis] === METHOD_VERSIONS[analysis];
  return [
    tableDownload('design', 'Samples of the matrix, with the attributes used', async (store) => {
      const recipe = await loadRecipe(store);
      return designTable(store, id, recipe.matrix, isCurrent ? await librariesOf(store, recipe) : null);
    }),
    tableDownload('excluded', 'Rows left out, and why', (store) =>
      storedTable(store, excluded, [stored('r', 'label', 'identifiers'), stored('e', 'reason')]),
    ),
    ...(isCurrent ? [{ ...matrix, computed: true }] : []),
  ];
}
