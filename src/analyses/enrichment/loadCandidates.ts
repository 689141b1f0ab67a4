import { indexOfEach } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import type { AnnotationIndex } from '../../catalog/genes/AnnotationIndex.js';
import type { Ledger } from '../../catalog/matrix/Ledger.js';
import { DROP_VALUES } from '../../catalog/matrix/matrixKernels.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { GeneScore } from '../../formats/readScores.js';
import type { RunContext } from '../../runs/Analysis.js';
import { identityOf, keptReady } from '../../store/keptReady.js';
import type { EnrichmentPlan, SourcePlan } from './EnrichmentPlan.js';
import type { NameResolver } from './NameResolver.js';
import { loadScores, resolveScores } from './resolveScores.js';
import { precisionMeasure, type ScoredGene, selectByScore, type SelectedGenes, selectListed } from './SelectedGenes.js';

/** The genes that an enrichment considers, strongest first where they have scores. */
export interface Candidates {
  rows: { geneId: number; labels: string[] }[];
  genes: SelectedGenes;
  /** The same genes' scores, if they were made elsewhere. */
  scored?: ScoredGene[];
  /** Of the matrix that gave the universe. */
  ledger?: Ledger;
  /** Of the stored test that the genes are of. */
  testsIdentity?: unknown;
}

interface Sources extends RunContext {
  plan: EnrichmentPlan;
  index: AnnotationIndex;
  names: NameResolver;
}

const BYTES_PER_TEST = 250;

async function fromTests({ store, stages, plan }: Sources): Promise<Candidates> {
  const testsIdentity = identityOf(await store.db.task.findUniqueOrThrow({ where: { id: stages.tests } }));
  const read = async (): Promise<(Candidates['rows'][number] & ScoredGene)[]> => {
    const { rows } = await store.pool.query<Candidates['rows'][number] & ScoredGene>(
      `SELECT r."geneId", r.labels, t."log10P", t.adjusted, t."log2FoldChange", t."standardError", t.deviation, t.mean
       FROM "GeneTest" t JOIN "ResultRow" r USING ("runId", position) WHERE t."runId" = $1 ORDER BY position`,
      [stages.tests],
    );
    return rows;
  };
  const rows = await keptReady(['tests', testsIdentity], read, ({ length }) => BYTES_PER_TEST * length);
  return { rows, genes: selectByScore(rows, plan.settings), testsIdentity };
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
  // With the unannotated ones last, the index knows the same genes' terms from the last list.
  const ascending = [...new Int32Array(universe).sort()];
  universe = [...ascending.filter((id) => index.isAnnotated(id)), ...ascending.filter((id) => !index.isAnnotated(id))];
  const positions = indexOfEach(universe);
  for (const [geneId, { gene }] of listed) if (!positions.has(geneId)) names.ignore('OUTSIDE_UNIVERSE', gene);
  const rows = universe.map((geneId) => ({ geneId, labels: listed.has(geneId) ? [listed.get(geneId)!.gene] : [] }));
  const selected = [...listed.keys()].flatMap((geneId) => positions.get(geneId) ?? []);
  return { rows, genes: selectListed(rows.length, selected), ledger };
}

async function fromScores(given: GeneScore[], { plan, names }: Sources): Promise<Candidates> {
  const rows = await resolveScores(given, names);
  if (plan.settings.matchGenes && !precisionMeasure(rows)) {
    names.notes.push(
      'There is no matched test, since not every score has a standard error or a mean expression. ' +
        'Terms of precisely measured genes may look enriched for that reason alone.',
    );
  }
  return { rows, scored: rows, genes: selectByScore(rows, plan.settings) };
}

export async function loadCandidates(sources: Sources): Promise<Candidates> {
  const { source } = sources.plan;
  if (source.kind === 'groups') return fromTests(sources);
  if (source.kind === 'results') return fromScores(await loadScores(sources.store.db, source.resultsId), sources);
  return source.kind === 'list' ? fromList(source, sources) : fromScores(source.scores, sources);
}
