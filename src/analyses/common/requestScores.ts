import { OntomicsError } from '../../base/OntomicsError.js';
import { keyOf, publicId } from '../../base/publicIds.js';
import { requireInput } from '../../base/requireInput.js';
import { quote } from '../../base/wording.js';
import { requireCollection } from '../../catalog/lookUp.js';
import type { ScoresPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { ScoresInput } from '../../generated/graphql.js';
import type { Source } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { findGeneSet, GENE_SET_KINDS, type PublicGeneSet } from './publicGeneSets.js';

interface ScoresRequest {
  input: ScoresInput;
  sets: ScoresPlan['sets'];
  alsoReads: Source[];
  stages: Record<string, number>;
}

/** The gene set of this id, or else the first of the run of this id. */
export async function findSetOrFirst(db: Database, id: string): Promise<PublicGeneSet | null> {
  const [runId] = keyOf('run', id) ?? [];
  if (runId === undefined) return findGeneSet(db, id);
  for (const { id: kind, name } of Object.values(GENE_SET_KINDS)) {
    const first = name && (await findGeneSet(db, publicId(kind, runId, 0)));
    if (first) return first;
  }
  return null;
}

/** Validates which sets are to be scored. */
export async function requestScores(db: Database, given: ScoresInput): Promise<ScoresRequest> {
  const { aspect = null, collection = null, setsFrom = null } = given;
  const input = { ...given, aspect, collection, setsFrom };
  requireInput(
    [aspect, collection, setsFrom].filter((choice) => choice !== null).length <= 1,
    '`scores` takes only one of `aspect`, `collection` and `setsFrom`.',
  );
  requireInput(input.minGenes <= input.maxGenes, '`minGenes` of `scores` must not be above `maxGenes`.');
  if (collection !== null) {
    const found = await requireCollection(db, collection);
    return {
      input,
      sets: { kind: 'COLLECTION', collectionId: found.id },
      alsoReads: [{ kind: 'COLLECTION', ...found }],
      stages: {},
    };
  }
  if (setsFrom === null) return { input, sets: { kind: 'TERMS', aspect }, alsoReads: [], stages: {} };
  const set = await findSetOrFirst(db, setsFrom);
  if (!set) {
    throw new OntomicsError(
      'NOT_FOUND',
      `\`setsFrom\`: ${quote(setsFrom)} is no stored set, nor a finished run with subclasses or biclusters.`,
    );
  }
  const { runId, type: table } = set;
  const position = keyOf('run', setsFrom) ? null : set.position;
  return {
    input,
    sets: { kind: 'FOUND', runId, table, idKind: GENE_SET_KINDS[table].id, position },
    alsoReads: [],
    stages: { setsFrom: runId },
  };
}
