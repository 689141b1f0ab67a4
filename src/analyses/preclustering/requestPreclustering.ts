import { groupBy, indexes, sortedSet } from '../../base/collections.js';
import { requireInput, requireRange } from '../../base/requireInput.js';
import { counted } from '../../base/wording.js';
import { requireEvidenceFilter } from '../../catalog/genes/evidence.js';
import { requireAnnotationSet } from '../../catalog/lookUp.js';
import { type MatrixSize, missingShare } from '../../catalog/matrix/matrixSize.js';
import { SampleTable } from '../../catalog/samples/SampleTable.js';
import type { PreclusteringInput } from '../../generated/graphql.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Cost } from '../../runs/requireFeasible.js';
import type { Database } from '../../store/Store.js';
import { requestMatrix, selectSamples } from '../common/requestMatrix.js';
import type { PreclusteringPlan } from './PreclusteringPlan.js';

/** Correlation over two columns is always ±1. */
const MIN_COLUMNS = 3;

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

/** Typical of biological process in a well-studied organism. */
const CLASSES_PER_GENE = { direct: 6, propagated: 70 };
/** Of one gene in one class. Ellipsoidal models cost the square of the columns, but few classes are large enough for them. */
const SECONDS_PER_MEMBER = { always: 1.3e-4, perColumn: 1e-5 };

function costOf(
  { rows, columns, scanBytes, scanSeconds }: MatrixSize,
  { profileLength, missing }: { profileLength: number; missing: number },
  settings: PreclusteringPlan['settings'],
): Cost {
  const members = rows * CLASSES_PER_GENE[settings.propagate ? 'propagated' : 'direct'] * (1 + settings.chanceRounds);
  const perMember =
    (SECONDS_PER_MEMBER.always + SECONDS_PER_MEMBER.perColumn * profileLength) * (settings.maxClusters / 8);
  // Imputing holds the matrix twice, and compares every gene with every other.
  const [imputingBytes, imputingSeconds] =
    missing > 0 ? [16 * rows * columns, rows ** 2 * (1e-8 + columns * (6e-10 + 8e-9 * missing))] : [0, 0];
  return {
    // The profiles and their coordinates are held twice each, and once as text.
    bytes: scanBytes + imputingBytes + 64 * rows * profileLength,
    seconds: scanSeconds + imputingSeconds + members * perMember + 1e-8 * rows * profileLength ** 2,
    advice:
      'Use the levels of an attribute (`columns`), fewer genes (`topVariable`), direct annotations or fewer `chanceRounds`.',
  };
}

export async function requestPreclustering(
  db: Database,
  input: PreclusteringInput,
): Promise<Omit<RunRequest<PreclusteringPlan>, 'analysis'>> {
  const { aspect, centerGenes, propagate, seed, minGenes, maxClusters, chanceRounds } = input;
  const maxGenes = input.maxGenes == null ? null : requireRange('maxGenes', input.maxGenes, minGenes);
  const evidence = requireEvidenceFilter(input.evidence);
  const settings = { aspect, centerGenes, minGenes, maxGenes, maxClusters, propagate, evidence, chanceRounds, seed };
  const attribute = input.columns?.meansBy ?? input.columns?.interactionWith;
  const crossedWith = sortedSet(input.crossedWith ?? []);
  requireInput(attribute != null || crossedWith.length === 0, '`crossedWith` needs `columns`.');

  const annotationSet = await requireAnnotationSet(db, input.annotations);
  const table = await SampleTable.load(db, input.matrix.dataset);
  const selected = selectSamples(table, input.matrix);
  const attributes = attribute == null ? [] : [attribute, ...crossedWith];
  const { samples, columns, levels } = chooseColumns(table, selected, attributes);
  const found = levels ? `"${attribute}" has ${counted(columns.length, 'level')}` : counted(columns.length, 'sample');
  requireInput(columns.length >= MIN_COLUMNS, `Preclustering needs at least ${MIN_COLUMNS} columns: ${found}.`);

  const matrix = await requestMatrix(db, input.matrix, {
    table,
    samples,
    annotationSet,
    needsGenes: 'a preclustering',
  });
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
      attributes,
      columns,
      levels,
      isSeries: attribute == null || table.attribute(attribute).kind !== 'TEXT',
      interaction: input.columns?.interactionWith != null,
      settings,
    },
    seed,
    cost: costOf(matrix.size, { profileLength: columns.length, missing: missingShare(table.dataset) }, settings),
    ...matrix.reads(),
  };
}
