import pMap from 'p-map';
import { chunks, evenlySpaced } from '../../base/collections.js';
import { readSignatures, type Signature, signResults } from '../../catalog/results/signatures.js';
import { loadRun } from '../../downloads/runRecords.js';
import type { Signature as StoredSignature } from '../../generated/prisma/client.js';
import { PairSums } from '../../methods/comparison/correlation.js';
import { knownOutdated } from '../../runs/outdatedRuns.js';
import type { Store } from '../../store/Store.js';
import { countMatches, matchPositions } from '../common/SampleRecognizer.js';

/** Reading and searching so many keeps other requests waiting for a few milliseconds. */
const SIGNATURES_PER_STEP = 25;
/** The pairs of so many others are the yardstick. */
const YARDSTICK_CONTRASTS = 25;
const FEWEST_YARDSTICK_PAIRS = 10;
/** With fewer of the smaller contrast's genes in common, two are of different organisms or kinds of name. */
const LEAST_SHARED = { genes: 10, share: 0.1 };

export type Candidate = Pick<
  StoredSignature,
  'id' | 'runId' | 'resultsId' | 'annotationSetId' | 'question' | 'samples'
> & {
  datasetId: number | null;
  taxon: number | null;
  /** Null until its run has been judged. */
  outdated: boolean | null;
};

export interface Similar extends Candidate {
  /** The contrast that it is similar to. */
  origin: Candidate;
  effectCorrelation: number;
  sharedGeneCount: number;
  variantCount: number;
  standing: number | null;
}

/** Calls `use` with the indexes of each gene that both have. */
export function forSharedGenes(
  { keys: left }: Signature,
  { keys: right }: Signature,
  use: (first: number, second: number) => void,
): void {
  for (let first = 0, second = 0; first < left.length && second < right.length;) {
    const a = left[first];
    const b = right[second];
    if (a === b) use(first, second);
    first += +(a <= b);
    second += +(a >= b);
  }
}

function correlate(first: Signature, second: Signature): Pick<Similar, 'effectCorrelation' | 'sharedGeneCount'> | null {
  const pairs = new PairSums();
  forSharedGenes(first, second, (a, b) => pairs.add(first.effects[a], second.effects[b]));
  const effectCorrelation = pairs.correlation();
  const least = Math.max(LEAST_SHARED.genes, LEAST_SHARED.share * Math.min(first.keys.length, second.keys.length));
  return effectCorrelation === null || pairs.count < least ? null : { effectCorrelation, sharedGeneCount: pairs.count };
}

function areVariants(first: Candidate, second: Candidate): boolean {
  if (first.question === null || first.question !== second.question) return false;
  return (
    2 * countMatches(matchPositions(first.samples, second.samples)) >
    Math.min(first.samples.length, second.samples.length)
  );
}

/** The sizes of the correlations between contrasts of different datasets. */
async function yardstickOf(pool: Store['pool'], chosen: Candidate[]): Promise<number[]> {
  if (chosen.length === 0) return [];
  const signatures = await readSignatures(
    pool,
    chosen.map(({ id }) => id),
  );
  const contrasts = chosen.flatMap(({ id, datasetId }) =>
    signatures.has(id) ? { datasetId, signature: signatures.get(id)! } : [],
  );
  return contrasts.flatMap((first, index) =>
    contrasts.slice(0, index).flatMap((second) => {
      const pair =
        first.datasetId !== null && first.datasetId === second.datasetId
          ? null
          : correlate(first.signature, second.signature);
      return pair ? Math.abs(pair.effectCorrelation) : [];
    }),
  );
}

interface Search {
  runId: number;
  first: number;
  opposite: boolean;
  methodVersions: Record<string, number>;
  isOutdated: (runId: number) => Promise<boolean>;
}

/** Ranks the store's contrasts by how their effects correlate with those of one run. */
export async function findSimilar(
  { db, pool }: Store,
  { runId, first, opposite, methodVersions, isOutdated }: Search,
): Promise<Similar[]> {
  const { annotationSetId } = await loadRun(db, runId);
  await signResults(db, annotationSetId);
  const all = await db.$queryRaw<Candidate[]>`
    SELECT s.id, s."runId", s."resultsId", s."annotationSetId", s.question, s.samples, r."datasetId", annotations.taxon,
           CASE WHEN r.id IS NULL THEN FALSE ELSE ${knownOutdated(methodVersions)} END AS outdated
    FROM "Signature" s LEFT JOIN "Run" r ON r.id = s."runId" LEFT JOIN "AnnotationSet" annotations ON annotations.id = s."annotationSetId"
    WHERE s."runId" IS NOT NULL OR s."annotationSetId" IS NOT DISTINCT FROM ${annotationSetId}::int
    ORDER BY s.id DESC`;
  const origin = all.find((candidate) => candidate.runId === runId);
  if (!origin) return [];
  const isComparable = ({ taxon }: Candidate): boolean => taxon === null || taxon === (origin.taxon ?? taxon);
  const others = all.filter((other) => !other.outdated && isComparable(other) && !areVariants(origin, other));
  const sought = (await readSignatures(pool, [origin.id])).get(origin.id)!;
  const found: Similar[] = [];
  const searchSome = async (some: Candidate[]): Promise<void> => {
    const signatures = await readSignatures(
      pool,
      some.map(({ id }) => id),
    );
    for (const other of some) {
      const signature = signatures.get(other.id);
      const pair = signature && correlate(sought, signature);
      if (!pair) continue;
      found.push({ ...other, ...pair, origin, variantCount: 0, standing: null });
    }
  };
  await pMap(chunks(others, SIGNATURES_PER_STEP), searchSome, { concurrency: 2 });

  const families: Similar[][] = [];
  const familiesOf = new Map<string | null, Similar[][]>();
  for (const other of found.sort((a, b) => b.sharedGeneCount - a.sharedGeneCount || b.id - a.id)) {
    const namesakes = familiesOf.get(other.question) ?? familiesOf.set(other.question, []).get(other.question)!;
    const family = other.question === null ? undefined : namesakes.find(([head]) => areVariants(head, other));
    if (family) family.push(other);
    else namesakes.push(families[families.push([other]) - 1]);
  }
  const byCorrelation = (a: Similar, b: Similar): number =>
    (opposite ? -1 : 1) * (b.effectCorrelation - a.effectCorrelation);
  const sizes = await yardstickOf(pool, evenlySpaced(found, YARDSTICK_CONTRASTS));
  const chosen: Similar[] = [];
  // Judging a run means planning it again, so only those are judged that would be shown.
  for (const family of families.sort(([a], [b]) => byCorrelation(a, b))) {
    if (chosen.length >= first) break;
    while (family[0]?.outdated === null && (await isOutdated(family[0].runId!))) family.shift();
    if (family.length === 0) continue;
    const smaller = sizes.filter((size) => size < Math.abs(family[0].effectCorrelation)).length;
    chosen.push({
      ...family[0],
      variantCount: family.length - 1,
      standing: sizes.length < FEWEST_YARDSTICK_PAIRS ? null : smaller / sizes.length,
    });
  }
  return chosen.sort(byCorrelation);
}
