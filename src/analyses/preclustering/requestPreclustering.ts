import { requireAnnotationSet } from '../../catalog/lookUp.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import { groupBy, indexes, sortedSet } from '../../collections.js';
import type { PreclusteringInput } from '../../generated/graphql.js';
import { requireInput, requireRange } from '../../requireInput.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { counted } from '../../wording.js';
import { requestMatrix, selectSamples } from '../common/requestMatrix.js';

/** Correlation over two columns is always ±1. */
const MIN_COLUMNS = 3;

export interface PreclusteringPlan {
  matrix: MatrixPlan & { annotationSetId: number };
  /** The names of E's columns. */
  columns: string[];
  /** For each level, its cells' matrix columns; null if E's columns are the samples. */
  levels: number[][][] | null;
  interaction: boolean;
  settings: Omit<PreclusteringInput, 'matrix' | 'annotations' | 'columns' | 'crossedWith'>;
}

function chooseColumns(
  table: SampleTable,
  selected: number[],
  attributeNames: string[],
): Pick<PreclusteringPlan, 'columns' | 'levels'> & { samples: number[] } {
  if (attributeNames.length === 0) return { samples: selected, columns: table.names(selected), levels: null };
  const attributes = attributeNames.map((name) => table.attribute(name));
  const samples = selected.filter((sample) => attributes.every(({ values }) => values[sample] !== null));
  const byLevel = groupBy(indexes(samples.length), (column) => attributes[0].values[samples[column]]);
  const columns = attributes[0].levels.filter((level) => byLevel.has(level));
  const cellOf = (column: number): string => JSON.stringify(attributes.map(({ values }) => values[samples[column]]));
  return { samples, columns, levels: columns.map((level) => [...groupBy(byLevel.get(level)!, cellOf).values()]) };
}

export async function requestPreclustering(
  db: Database,
  input: PreclusteringInput,
): Promise<Omit<RunRequest<PreclusteringPlan>, 'analysis'>> {
  const { aspect, centerGenes, propagate, seed } = input;
  const minGenes = requireRange('minGenes', input.minGenes, 2);
  const maxGenes = input.maxGenes == null ? null : requireRange('maxGenes', input.maxGenes, minGenes);
  const maxClusters = requireRange('maxClusters', input.maxClusters, 1, 20);
  const settings = { aspect, centerGenes, minGenes, maxGenes, maxClusters, propagate, seed };
  const attribute = input.columns?.meansBy ?? input.columns?.interactionWith;
  const crossedWith = sortedSet(input.crossedWith ?? []);
  requireInput(attribute != null || crossedWith.length === 0, '`crossedWith` needs `columns`.');

  const annotationSet = await requireAnnotationSet(db, input.annotations);
  const table = await SampleTable.load(db, input.matrix.dataset);
  const selected = selectSamples(table, input.matrix);
  const { samples, columns, levels } = chooseColumns(
    table,
    selected,
    attribute == null ? [] : [attribute, ...crossedWith],
  );
  const found = levels ? `"${attribute}" has ${counted(columns.length, 'level')}` : counted(columns.length, 'sample');
  requireInput(columns.length >= MIN_COLUMNS, `Preclustering needs at least ${MIN_COLUMNS} columns: ${found}.`);

  const matrix = await requestMatrix(db, input.matrix, { table, samples, annotationSet });
  return {
    input: {
      matrix: matrix.input,
      annotations: annotationSet.name,
      columns: input.columns ?? null,
      crossedWith,
      ...settings,
    },
    plan: {
      matrix: { ...matrix.plan, annotationSetId: annotationSet.id },
      columns,
      levels,
      interaction: input.columns?.interactionWith != null,
      settings,
    },
    seed,
    ...matrix.reads(),
  };
}
