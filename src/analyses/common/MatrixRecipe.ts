import { pick, sum } from '../../base/collections.js';
import type { Library } from '../../catalog/matrix/librarySizes.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { attributeCells } from '../../downloads/catalogDownloads.js';
import { sampleNames } from '../../downloads/runRecords.js';
import type { Cell } from '../../formats/write/Table.js';
import type { UsedAttribute } from '../../generated/graphql.js';
import { type Database, fromJson } from '../../store/Store.js';

/** How an analysis made its matrix. */
export interface MatrixRecipe {
  matrix: MatrixPlan;
  keepAllRows?: boolean;
  training?: number[];
  /** Of a test of counts: the plan's columns that were added up in each of its own, and the library of each sum. */
  sums?: { members: number[][]; libraries: Library[] };
}

export type RecipeOf<Plan> = (plan: Plan, db: Database, runId: number) => MatrixRecipe | Promise<MatrixRecipe>;

/** Where the samples of a sum differ, numbers are averaged, as the test does. */
function sharedCell(cells: Cell[]): Cell {
  if (cells.every((cell) => cell === cells[0])) return cells[0];
  return cells.every((cell) => typeof cell === 'number') ? sum(cells) / cells.length : null;
}

/** Each column's name, and its value of each attribute that the run used. A sum is named for its first sample. */
export async function describeColumns(
  db: Database,
  runId: number,
  { matrix, sums }: MatrixRecipe,
): Promise<{ name: string; cells: Map<string, Cell> }[]> {
  const record = await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { attributes: true } });
  const attributes = fromJson<UsedAttribute[]>(record.attributes).map(
    (attribute) => [attribute.name, attributeCells(attribute)] as const,
  );
  const names = await sampleNames(db, matrix.datasetId);
  const columns =
    sums?.members.map((summed) => pick(matrix.samples, summed)) ?? matrix.samples.map((sample) => [sample]);
  return columns.map((samples) => ({
    name: names[samples[0]] + (samples.length > 1 ? ` and ${samples.length - 1} more` : ''),
    cells: new Map(attributes.map(([name, cells]) => [name, sharedCell(pick(cells, samples))])),
  }));
}

export const ofGenes = ({ matrix }: { matrix: MatrixPlan }): MatrixRecipe => ({ matrix });
