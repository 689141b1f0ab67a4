import { indexOfEach, pick } from '../../base/collections.js';
import { startPart } from '../../base/Progress.js';
import { counted } from '../../base/wording.js';
import type { MatrixRow } from '../../catalog/matrix/MatrixRow.js';
import { MatrixSource } from '../../catalog/matrix/MatrixSource.js';
import type { ReplicationInput } from '../../generated/graphql.js';
import { type SignedSet, testCoherence } from '../../methods/comparison/testCoherence.js';
import { benjaminiHochberg } from '../../methods/statistics/benjaminiHochberg.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { saveRows } from '../common/geneSets.js';
import { countMatches, SampleRecognizer } from '../common/SampleRecognizer.js';
import { saveLedger, saveSummary } from '../common/summaries.js';
import { describeReplication } from './describeReplication.js';
import { type FoundSet, geneKey, type GeneKey, loadFoundSets } from './loadFoundSets.js';
import type { ReplicationSummary } from './ReplicationSummary.js';
import { type ReplicationPlan, requestReplication } from './requestReplication.js';
import { setsInWords } from './SetSource.js';

const SIGNIFICANT = 0.05;
const UNTESTED = {
  coherence: null,
  randomMean: null,
  randomUpper: null,
  log10P: null,
  adjusted: null,
  randomSets: null,
};

const keyOfRow = ({ gene, labels }: MatrixRow): GeneKey => geneKey(gene, labels[0]);

function locate(
  { position, members }: FoundSet,
  rowOf: Map<GeneKey, number>,
): SignedSet & { source: number; missing: string[] } {
  const present = [...members].filter(([key]) => rowOf.has(key));
  return {
    source: position,
    rows: present.map(([key]) => rowOf.get(key)!),
    inverted: present.filter(([, { inverted }]) => inverted).map(([key]) => rowOf.get(key)!),
    missing: [...members].filter(([key]) => !rowOf.has(key)).map(([, { name }]) => name),
  };
}

function explainEmpty(
  { source, matrix, randomSets }: ReplicationPlan,
  { setCount, testedCount, replicatedCount, sharedSampleCount }: Omit<ReplicationSummary, 'accounting' | 'emptyReason'>,
): string | null {
  const [set] = setsInWords(source);
  if (replicatedCount > 0) return null;
  if (setCount === 0) return `The run has no ${set}.`;
  if (testedCount === 0) {
    const advice =
      matrix.annotationSetId === null ? ' Name `annotations` to match genes by more than their labels.' : '';
    return `No ${set} has two genes in this matrix.${advice}`;
  }
  if (sharedSampleCount > 0) {
    return `The matrix shares ${counted(sharedSampleCount, 'sample')} with the run, so nothing counts as replicated. Leave them out.`;
  }
  return randomSets !== null && testedCount / (1 + randomSets) >= SIGNIFICANT
    ? `With ${randomSets} random sets, no ${set} can pass the correction for ${testedCount} tests by itself. Leave \`randomSets\` out.`
    : `No ${set} is more coherent here than random sets are.`;
}

export const replication: Analysis<ReplicationInput, ReplicationPlan> = {
  name: 'REPLICATION',
  version: 2,
  request: async (db, input) => ({ analysis: replication, ...(await requestReplication(db, input)) }),
  describe: describeReplication,

  async compute(plan, { store, threads, runId, progress }) {
    const found = await loadFoundSets(store.db, plan.source, plan.matrix.annotationSetId);
    const source = await MatrixSource.load({ store, threads }, plan.matrix);
    const { matrix, rows, ledger } = await source.build({
      progress: startPart(progress, 0.1, 0.4, 'Building the matrix'),
    });
    const sharedSampleCount = countMatches(
      await new SampleRecognizer(store.db).search(plan.matrix, found, plan.matrix.annotationSetId),
    );
    const rowOf = indexOfEach(rows.map(keyOfRow));
    const located = found.sets.map((set) => locate(set, rowOf));
    const testable = located.filter((set) => set.rows.length >= 2);
    const tests = testCoherence(matrix, testable, {
      randomSets: plan.randomSets,
      threshold: SIGNIFICANT,
      seed: plan.seed,
      onProgress: startPart(progress, 0.4, 1, 'Drawing random sets'),
    });
    const log10Q = benjaminiHochberg(tests.map(({ log10P }) => log10P));
    const sets = [
      ...testable
        .map((set, index) => ({ ...set, ...tests[index], adjusted: 10 ** log10Q[index] }))
        .sort((a, b) => a.log10P - b.log10P || b.coherence - b.randomUpper - (a.coherence - a.randomUpper)),
      ...located.filter((set) => set.rows.length < 2).map((set) => ({ ...set, ...UNTESTED })),
    ];
    const stored = sets.map(({ rows: foundRows, inverted, ...set }, position) => ({
      runId,
      position,
      ...set,
      foundCount: foundRows.length,
      replicated: sharedSampleCount === 0 && (set.adjusted ?? 1) < SIGNIFICANT,
    }));
    const usedRows = [...new Set(sets.flatMap((set) => set.rows))];
    const storedIndex = indexOfEach(usedRows);
    const counts = {
      source: plan.source,
      setCount: sets.length,
      testedCount: testable.length,
      sharedSampleCount,
      randomSets: tests.reduce((most, { randomSets }) => Math.max(most, randomSets), 0),
      replicatedCount: stored.filter(({ replicated }) => replicated).length,
    };

    return async (db) => {
      await saveRows(
        db,
        runId,
        pick(rows, usedRows).map(({ labels, gene }) => ({ labels, gene })),
        sets.map((set) => set.rows.map((row) => storedIndex.get(row)!)),
      );
      await insertRows(db, 'SetReplication', stored);
      const accounting = await saveLedger(db, runId, ledger);
      await saveSummary<ReplicationSummary>(db, runId, {
        ...counts,
        accounting,
        emptyReason: explainEmpty(plan, counts),
      });
    };
  },
};
