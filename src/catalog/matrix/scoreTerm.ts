import { indexes } from '../../base/collections.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { Threads } from '../../base/Threads.js';
import { counted } from '../../base/wording.js';
import type { Dataset } from '../../generated/prisma/client.js';
import { centreRanks, scoreSet } from '../../methods/shifts/scoreSets.js';
import type { Store } from '../../store/Store.js';
import { MatrixSource } from './MatrixSource.js';

/** It is ranked in the server's memory. */
const MOST_VALUES = 30_000_000;

export interface TermScoring {
  dataset: Dataset;
  annotationSetId: number;
  orthologuesId?: number;
  /** Of the term's genes, and of all below it. */
  geneIds: number[];
}

/** A term's score in each of a dataset's samples, as a matrix of scores has it. A job for `planAside`. */
export async function scoreTerm(
  store: Store,
  { dataset, geneIds, ...source }: TermScoring,
): Promise<{ geneCount: number; values: Float64Array }> {
  if (dataset.rowCount * dataset.sampleCount > MOST_VALUES) {
    throw new OntomicsError(
      'TOO_LARGE',
      `One term is scored at once in datasets of up to ${counted(MOST_VALUES, 'value')}. For "${dataset.name}", run an analysis with \`scores\`.`,
    );
  }
  const plan = {
    ...source,
    datasetId: dataset.id,
    samples: indexes(dataset.sampleCount),
    normalization: dataset.valueKind === 'COUNTS' ? ('CPM' as const) : null,
    maxMissing: 0.2,
    geneFilters: [],
    topVariable: null,
  };
  const { rows, matrix } = await (await MatrixSource.load({ store, threads: new Threads(1) }, plan)).build();
  const members = new Set(geneIds);
  const genes = indexes(rows.length).filter((row) => members.has(rows[row].gene!.id));
  centreRanks(matrix);
  return { geneCount: genes.length, values: scoreSet(matrix, { genes }) };
}
