import { indexes } from '../../base/collections.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { Threads } from '../../base/Threads.js';
import { counted } from '../../base/wording.js';
import { effectiveSizes, type Library, librarySizes } from '../../catalog/matrix/librarySizes.js';
import { KEEP_VALUES } from '../../catalog/matrix/matrixKernels.js';
import { type MatrixPlan, plannedDataset, usesTmm } from '../../catalog/matrix/MatrixPlan.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { StoredRow } from '../../catalog/matrix/mergeRows.js';
import { distinctHeadings } from '../../downloads/catalogDownloads.js';
import { named } from '../../downloads/columns.js';
import { type Download, matrixDownload, tableDownload } from '../../downloads/Download.js';
import { loadPlan, type RunFacts } from '../../downloads/runRecords.js';
import { storedTable } from '../../downloads/storedTable.js';
import type { LabelledMatrix, LabelledValues } from '../../formats/write/LabelledMatrix.js';
import { type Table, tableOf } from '../../formats/write/Table.js';
import type { Run } from '../../generated/prisma/client.js';
import { rowOf } from '../../methods/DenseMatrix.js';
import { createVoomScale } from '../../methods/linearModel/voom.js';
import { sql } from '../../store/pagedList.js';
import type { Store } from '../../store/Store.js';
import { describeColumns, type MatrixRecipe, type RecipeOf } from './MatrixRecipe.js';
import { type Accounting, loadSummary } from './summaries.js';

const MAX_RANKED_VALUES = 50_000_000;

async function loadSymbols({ db }: Store, { annotationSetId }: MatrixPlan): Promise<Map<number, string>> {
  if (annotationSetId === null) return new Map();
  const genes = await db.gene.findMany({ where: { annotationSetId }, select: { id: true, symbol: true } });
  return new Map(genes.map(({ id, symbol }) => [id, symbol]));
}

type AnalysedRow = Omit<StoredRow, 'position'>;

async function* scannedRows(
  source: MatrixSource,
  leftOut: Set<number>,
  training?: number[],
): AsyncGenerator<AnalysedRow> {
  for await (const part of (await source.scan(KEEP_VALUES, {}, { training })).parts) {
    for (const [index, row] of part.rows.entries()) {
      if (!leftOut.has(row.position)) yield { ...row, values: rowOf(part.output, index) };
    }
  }
}

/** Which genes a test of counts kept, and how it scaled them, depends on the test itself; both are taken as stored. */
async function* voomRows(
  source: MatrixSource,
  leftOut: Set<number>,
  libraries: Library[],
): AsyncGenerator<AnalysedRow> {
  const scale = createVoomScale(effectiveSizes(libraries));
  for await (const row of source.storedRows(() => undefined).rows) {
    if (!leftOut.has(row.position)) yield { ...row, values: scale(row.values).slice() };
  }
}

/** Matrices are not stored, so it is made again from the run's plan, and held to the run's own count of its rows. */
async function analysedMatrix(store: Store, runId: number, recipe: MatrixRecipe): Promise<LabelledMatrix> {
  const { matrix: plan, keepAllRows, training, sums } = recipe;
  const { accounting } = await loadSummary<{ accounting: Accounting }>(store.db, runId);
  const analysed = accounting.scoredSets ?? accounting.analysed;
  const leftOut = new Set((await store.db.rowExclusion.findMany({ where: { runId } })).flatMap(({ rows }) => rows));
  for (const position of accounting.setsLeftOut ?? []) leftOut.add(position);
  const symbols = await loadSymbols(store, plan);
  const whole = await MatrixSource.load({ store, threads: new Threads(1) }, plan, { keepAllRows });
  if (plan.ranks && whole.mostRows() * plan.samples.length > MAX_RANKED_VALUES) {
    const limit = `may have ${counted(MAX_RANKED_VALUES, 'value')}, since it is ranked in the server's memory`;
    throw new OntomicsError('TOO_LARGE', `A download of ranks ${limit}. Take the dataset's values and rank those.`);
  }
  const source = sums ? whole.summing(sums.members) : whole;

  async function* rows(): AsyncGenerator<LabelledValues> {
    const made =
      sums && usesTmm(plan) ? voomRows(source, leftOut, sums.libraries) : scannedRows(source, leftOut, training);
    let count = 0;
    for await (const { labels, gene, values } of made) {
      count++;
      yield { label: labels[0], symbol: gene && symbols.get(gene.id)!, values };
    }
    if (count !== analysed) throw new Error(`Run ${runId} analysed ${analysed} rows, but its matrix now has ${count}.`);
  }
  const columns = (await describeColumns(store.db, runId, recipe)).map(({ name }) => name);
  return { columns, hasSymbols: plan.annotationSetId !== null, rowCount: analysed, rows: rows() };
}

/** The run has stored its TMM factors, so this reads no counts. */
async function librariesOf(store: Store, { matrix, training, sums }: MatrixRecipe): Promise<Library[] | null> {
  if (sums) return sums.libraries;
  if (matrix.normalization === null) return null;
  const dataset = await plannedDataset(store.db, matrix);
  return librarySizes({ store, threads: new Threads(1) }, dataset, matrix, training ?? indexes(matrix.samples.length));
}

async function designTable(
  { db }: Store,
  runId: number,
  recipe: MatrixRecipe,
  libraries: Library[] | null,
): Promise<Table> {
  const columns = await describeColumns(db, runId, recipe);
  return tableOf(
    distinctHeadings(['sample'], [...columns[0].cells.keys()], libraries ? ['librarySize', 'tmmFactor'] : []),
    columns.map(({ name, cells }, column) => [
      name,
      ...cells.values(),
      ...(libraries ? [libraries[column].size, libraries[column].tmmFactor] : []),
    ]),
  );
}

/** What any run that reads one matrix offers: its samples, the rows that it left out, and the matrix itself. */
export function matrixDownloads<Plan>(run: Run, recipeOf: RecipeOf<Plan>, { isCurrent }: RunFacts): Download[] {
  const { id, datasetId } = run;
  const loadRecipe = async ({ db }: Store): Promise<MatrixRecipe> => recipeOf(await loadPlan<Plan>(db, id), db, id);
  const excluded = {
    from: sql`"RowExclusion" e CROSS JOIN unnest(e.rows) member(position)
      LEFT JOIN "DatasetRow" r ON r."datasetId" = ${datasetId} AND r.position = member.position`,
    where: sql`e."runId" = ${id}`,
    position: sql`member.position`,
  };
  const matrix = matrixDownload('matrix', 'The matrix as analysed', async (store) =>
    analysedMatrix(store, id, await loadRecipe(store)),
  );
  return [
    tableDownload('design', 'Samples of the matrix, with the attributes used', async (store) => {
      const recipe = await loadRecipe(store);
      return designTable(store, id, recipe, isCurrent ? await librariesOf(store, recipe) : null);
    }),
    tableDownload('excluded', 'Rows left out, and why', (store) =>
      storedTable(store, excluded, [
        named({ label: sql`r.label`, identifiers: sql`r.identifiers`, reason: sql`e.reason` }),
      ]),
    ),
    // Another version of the method might make another matrix.
    ...(isCurrent ? [{ ...matrix, computed: true }] : []),
  ];
}
