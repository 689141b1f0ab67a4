// What takes longer to tell of similar contrasts. Each is a job for `planAside`.
import { indexes } from '../../base/collections.js';
import { AnnotationIndex, followedRelations } from '../../catalog/genes/AnnotationIndex.js';
import { readSignatures, type Signature, symbolKey } from '../../catalog/results/signatures.js';
import { testShifts } from '../../methods/shifts/testShifts.js';
import type { Store } from '../../store/Store.js';
import { countMatches, SampleRecognizer } from '../common/SampleRecognizer.js';
import { forSharedGenes, type Similar } from './findSimilar.js';

const TERM_SIZES = { least: 10, most: 500 };
export const MOST_AGREEING_TERMS = 20;

export type AgreeingTermModel = { termId: number; up: boolean };

function agreeingTerms(
  index: AnnotationIndex,
  geneOfKey: Map<number, number>,
  pair: Signature[],
  sign: number,
): AgreeingTermModel[] {
  const geneIds: number[] = [];
  const effects: number[][] = [[], []];
  forSharedGenes(pair[0], pair[1], (...genes) => {
    const geneId = geneOfKey.get(pair[0].keys[genes[0]]);
    if (geneId === undefined || !index.isAnnotated(geneId)) return;
    geneIds.push(geneId);
    genes.forEach((gene, side) => effects[side].push(pair[side].effects[gene]));
  });
  const terms = index
    .termsOf(geneIds)
    .filter(
      ({ aspect, genes }) =>
        aspect === 'BIOLOGICAL_PROCESS' && genes.length >= TERM_SIZES.least && genes.length <= TERM_SIZES.most,
    );
  const options = { universe: Int32Array.from(geneIds.keys()), threshold: 0, isCorrected: false };
  const [ours, theirs] = effects.map((values) => {
    const scores = Float64Array.from(values);
    return testShifts(
      terms.map(({ genes }) => genes),
      { scores, changes: scores, standardized: null },
      options,
    ).map((shift) => shift.competitiveZ);
  });
  const clearest = indexes(terms.length)
    .filter((term) => sign * ours[term] * theirs[term] > 0)
    .map((term) => ({
      ...terms[term],
      up: ours[term] > 0,
      clarity: Math.min(Math.abs(ours[term]), Math.abs(theirs[term])),
    }))
    .sort((a, b) => b.clarity - a.clarity);
  // A term is passed over if most of its genes are in those before it.
  const covered = new Set<number>();
  const chosen: AgreeingTermModel[] = [];
  for (const { id, genes, up } of clearest) {
    if (chosen.length === MOST_AGREEING_TERMS) break;
    if (2 * genes.filter((gene) => covered.has(gene)).length > genes.length) continue;
    for (const gene of genes) covered.add(gene);
    chosen.push({ termId: id, up });
  }
  return chosen;
}

/** For contrasts that are similar to one and the same. */
export async function findAgreeingTerms({ db, pool }: Store, similar: Similar[]): Promise<AgreeingTermModel[][]> {
  const [{ origin }] = similar;
  const annotationSetId = origin.annotationSetId!;
  const [index, genes, signatures] = await Promise.all([
    AnnotationIndex.load(db, annotationSetId, followedRelations(false)),
    db.gene.findMany({ where: { annotationSetId, annotations: { some: {} } }, select: { id: true, symbol: true } }),
    readSignatures(pool, [origin.id, ...similar.map(({ id }) => id)]),
  ]);
  const geneOfKey = new Map(genes.map(({ id, symbol }) => [symbolKey(symbol), id]));
  return similar.map(({ id, effectCorrelation }) =>
    signatures.has(id)
      ? agreeingTerms(index, geneOfKey, [signatures.get(origin.id)!, signatures.get(id)!], Math.sign(effectCorrelation))
      : [],
  );
}

export async function countSharedSamples({ db }: Store, similar: Similar[]): Promise<number[]> {
  const recognizer = new SampleRecognizer(db);
  const counts = [];
  for (const { origin, ...other } of similar) {
    const [first, second] = [origin, other].map(({ datasetId, samples }) => ({ datasetId: datasetId!, samples }));
    counts.push(countMatches(await recognizer.search(first, second, origin.annotationSetId)));
  }
  return counts;
}
