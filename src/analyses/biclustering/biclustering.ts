import { indexes, pick } from '../../base/collections.js';
import { type Progress, startPart } from '../../base/Progress.js';
import { Threads } from '../../base/Threads.js';
import { counted } from '../../base/wording.js';
import type { RowDescription } from '../../catalog/matrix/MatrixRow.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { BiclusteringInput } from '../../generated/graphql.js';
import type { BiclusterMeasures } from '../../methods/biclustering/measureBicluster.js';
import { MINIMUM_SIDE, smob } from '../../methods/biclustering/smob.js';
import type { DenseMatrix } from '../../methods/DenseMatrix.js';
import { isLarge } from '../../methods/patternSearch/Background.js';
import { isSignificant } from '../../methods/patternSearch/boundSignificance.js';
import { findBiclusters, type FoundBicluster } from '../../methods/patternSearch/findBiclusters.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import type { Database } from '../../store/Store.js';
import { saveRows } from '../common/geneSets.js';
import { saveLedger, saveSummary } from '../common/summaries.js';
import type { BiclusteringSummary } from './BiclusteringSummary.js';
import { describeAssociations } from './describeAssociations.js';
import { describeBiclustering } from './describeBiclustering.js';
import { enrichBiclusters } from './enrichBiclusters.js';
import { nameBiclusters } from './nameBiclusters.js';
import { type BiclusteringPlan, requestBiclustering } from './requestBiclustering.js';
import { stateFindings } from './stateFindings.js';

type Found = ReturnType<typeof smob>[number] & Partial<FoundBicluster>;

function search(
  matrix: DenseMatrix,
  { count, seed, inverted, smob: settings }: BiclusteringPlan,
  { threads, onProgress }: { threads: Threads; onProgress: Progress },
): Promise<Found[]> | Found[] {
  return settings
    ? smob(matrix, { ...settings, count, seed, onProgress })
    : findBiclusters(matrix, {
        count,
        seed,
        inverted,
        onProgress,
        threads: isLarge(matrix) ? threads : new Threads(1),
      });
}

function explainEmpty(plan: BiclusteringPlan, rowCount: number): string {
  const sought = plan.smob
    ? `block of ${MINIMUM_SIDE} × ${MINIMUM_SIDE} complete cells`
    : 'pattern that stands out from chance';
  return `No ${sought} was found in ${counted(rowCount, 'row')}.`;
}

type Shape = BiclusterMeasures & { samples: number[]; geneCount: number; sampleCount: number };

/** What is stored of a bicluster and of a variant alike. */
function shapeOf({ genes, conditions, msa, msr, volume, geneVariance }: Found, samples: readonly number[]): Shape {
  const sizes = { geneCount: genes.length, sampleCount: conditions.length };
  return { msa, msr, volume, geneVariance, ...sizes, samples: pick(samples, conditions) };
}

/** What gives a row's symbol, or else its label. */
async function createRowNamer(db: Database, rows: readonly RowDescription[]): Promise<(row: RowDescription) => string> {
  const ids = rows.flatMap(({ gene }) => gene?.id ?? []);
  const genes = await db.$queryRaw<
    { id: number; symbol: string }[]
  >`SELECT id, symbol FROM "Gene" WHERE id = ANY(${ids})`;
  const symbols = new Map<number | undefined, string>(genes.map(({ id, symbol }) => [id, symbol]));
  return ({ gene, labels }) => symbols.get(gene?.id) ?? labels[0];
}

/** Each bicluster's list as rows of one table. */
function underBiclusters<Item>(
  runId: number,
  lists: readonly Item[][],
): (Item & Record<'runId' | 'position' | 'bicluster', number>)[] {
  return lists
    .flatMap((items, bicluster) => items.map((item) => ({ ...item, bicluster })))
    .map((item, position) => ({ ...item, runId, position }));
}

export const biclustering: Analysis<BiclusteringInput, BiclusteringPlan> = {
  name: 'BICLUSTERING',
  version: 2,
  request: async (db, input) => ({ analysis: biclustering, ...(await requestBiclustering(db, input)) }),
  describe: describeBiclustering,

  async compute(plan, { store, threads, runId, progress }) {
    const { annotationSetId, samples } = plan.matrix;
    const source = await MatrixSource.load({ store, threads }, plan.matrix, {
      keepAllRows: true,
      training: indexes(samples.length),
    });
    const { matrix, rows, ledger } = await source.build({
      progress: startPart(progress, 0, 0.05, 'Building the matrix'),
    });
    const found = await search(matrix, plan, { threads, onProgress: startPart(progress, 0.05, 0.85, 'Searching') });
    progress(0.85, 'Testing terms and attributes');
    const enriched = annotationSetId === null ? null : await enrichBiclusters(store.db, annotationSetId, rows, found);
    const signed = found.map((own) => {
      const invertedGenes = new Set(own.invertedGenes);
      return { ...own, inverted: own.genes.map((gene) => invertedGenes.has(gene)) };
    });
    const associations = describeAssociations(matrix, signed, plan);
    const namings = await nameBiclusters(store.db, associations, enriched?.tests ?? null);

    // Each bicluster has rows of its own, which hold just its cells.
    const cells = found.flatMap(({ genes, conditions }) =>
      pick(rows, genes).map((row) => ({ ...row, columns: conditions })),
    );
    let nextRow = 0;
    const sets = found.map(({ genes }) => genes.map(() => nextRow++));
    const biclusters = signed.map((own, position) => ({
      runId,
      position,
      ...shapeOf(own, samples),
      ...namings[position],
      measuredTurned: true,
      pattern: own.pattern ?? null,
      log10P: own.log10P ?? null,
      inverted: own.inverted,
      variantCount: own.variants?.length ?? 0,
      enrichedTermCount: enriched?.tests[position].filter((test) => test.retained).length ?? null,
    }));
    const nameOfRow = await createRowNamer(store.db, rows);
    const variants = found.map(({ variants: own = [] }) =>
      own.map((variant) => ({
        ...shapeOf(variant, samples),
        genes: pick(rows, variant.genes).map(nameOfRow),
        sharedGeneCount: variant.sharedGeneCount,
      })),
    );
    const termTests = (enriched?.tests ?? [])
      .flatMap((tests, geneSet) =>
        tests.map((test) => ({ runId, geneSet, ...test, rows: pick(sets[geneSet], test.rows) })),
      )
      .map((test, position) => ({ position, ...test }));

    return async (db) => {
      await saveRows(db, runId, cells, sets);
      await insertRows(db, 'Bicluster', biclusters);
      await insertRows(db, 'BiclusterAssociation', underBiclusters(runId, associations));
      await insertRows(db, 'BiclusterVariant', underBiclusters(runId, variants));
      await insertRows(db, 'TermTest', termTests);
      await saveSummary<BiclusteringSummary>(db, runId, {
        found: found.length,
        significant: found.filter(({ log10P = 0 }) => isSignificant(log10P)).length,
        accounting: await saveLedger(db, runId, ledger, enriched?.unannotated),
        emptyReason: found.length > 0 ? null : explainEmpty(plan, rows.length),
        findings: stateFindings(
          biclusters.map((own) => ({ ...own, associations: associations[own.position] })),
          plan,
        ),
      });
    };
  },
};
