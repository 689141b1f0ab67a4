import { indexOfEach } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import type { AnnotationIndex } from '../../catalog/genes/AnnotationIndex.js';
import type { Ledger } from '../../catalog/matrix/Ledger.js';
import { DROP_VALUES } from '../../catalog/matrix/matrixKernels.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { GeneScore } from '../../formats/readScores.js';
import { benjaminiHochberg } from '../../methods/statistics/benjaminiHochberg.js';
import type { RunContext } from '../../runs/Analysis.js';
import type { NameResolver } from './NameResolver.js';
import type { EnrichmentPlan, SourcePlan } from './requestEnrichment.js';
import { precisionMeasure, type ScoredGene, selectByScore, type SelectedGenes, selectListed } from './SelectedGenes.js';

/** The genes that an enrichment considers, strongest first where they have scores. */
export interface Candidates {
  rows: { geneId: number; labels: string[] }[];
  genes: SelectedGenes;
  /** Of the matrix that gave the universe. */
  ledger?: Ledger;
}

interface Sources extends RunContext {
  plan: EnrichmentPlan;
  index: AnnotationIndex;
  names: NameResolver;
}

async function fromTests({ store, stages, plan }: Sources): Promise<Candidates> {
  const rows = await store.db.$queryRaw<(Candidates['rows'][number] & ScoredGene)[]>`
    SELECT r."geneId", r.labels, t."log10P", t.adjusted, t."log2FoldChange", t."standardError", t.deviation, t.mean
    FROM "GeneTest" t JOIN "ResultRow" r USING ("runId", position)
    WHERE t."runId" = ${stages.tests}
    ORDER BY position`;
  return { rows, genes: selectByScore(rows, plan.settings) };
}

async function fromList(
  list: SourcePlan & { kind: 'list' },
  { store, threads, index, names }: Sources,
): Promise<Candidates> {
  const listed = await names.resolve(list.genes.map((gene) => ({ gene })));
  let universe: number[] = [];
  let ledger: Ledger | undefined;
  if (list.universeFrom) {
    const scan = await (await MatrixSource.load({ store, threads }, list.universeFrom)).scan(DROP_VALUES, {});
    for await (const { rows } of scan.parts) universe.push(...rows.map(({ gene }) => gene!.id));
    ledger = scan.ledger;
  } else if (list.universe) {
    universe = [...(await names.resolve(list.universe.map((gene) => ({ gene })))).keys()];
  } else {
    universe = [...new Set([...index.annotatedGeneIds(), ...listed.keys()])];
    names.notes.push(
      `No universe was given, so it is all ${counted(index.annotatedGeneIds().length, 'annotated gene')}. ` +
        'Terms of whatever the experiment could detect will look enriched; give `universe` or `universeFrom`.',
    );
  }
  const positions = indexOfEach(universe.sort((first, second) => first - second));
  for (const [geneId, { gene }] of listed) if (!positions.has(geneId)) names.ignore('OUTSIDE_UNIVERSE', gene);
  const rows = universe.map((geneId) => ({ geneId, labels: listed.has(geneId) ? [listed.get(geneId)!.gene] : [] }));
  const selected = [...listed.keys()].flatMap((geneId) => positions.get(geneId) ?? []);
  return { rows, genes: selectListed(rows.length, selected), ledger };
}

async function fromScores(given: GeneScore[], { plan, names }: Sources): Promise<Candidates> {
  for (const { gene, p } of given) if (p === null) names.ignore('WITHOUT_P', gene);
  const scores = [...(await names.resolve(given.filter(({ p }) => p !== null)))];
  const log10P = scores.map(([, { p }]) => Math.log10(p!));
  const log10Q = given.some(({ adjusted }) => adjusted !== null) ? null : benjaminiHochberg(log10P);
  if (log10Q) names.notes.push('No score had an adjusted p, so Benjamini–Hochberg was applied to the resolved genes.');
  const rows = scores.map(([geneId, { gene, adjusted, effect, standardError, mean }], position) => ({
    geneId,
    labels: [gene],
    log2FoldChange: effect,
    standardError,
    deviation: null,
    mean,
    log10P: log10P[position],
    // DESeq2 gives no adjusted p for genes that it filtered out; they stay in the universe, unselected.
    adjusted: log10Q ? 10 ** log10Q[position] : (adjusted ?? 1),
  }));
  if (plan.settings.matchGenes && !precisionMeasure(rows)) {
    names.notes.push(
      'There is no matched test, since not every score has a standard error or a mean expression. ' +
        'Terms of precisely measured genes may look enriched for that reason alone.',
    );
  }
  return { rows, genes: selectByScore(rows, plan.settings) };
}

export function loadCandidates(sources: Sources): Promise<Candidates> {
  const { source } = sources.plan;
  if (source.kind === 'groups') return fromTests(sources);
  return source.kind === 'list' ? fromList(source, sources) : fromScores(source.scores, sources);
}
