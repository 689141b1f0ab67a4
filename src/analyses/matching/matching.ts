import { requireInput } from '../../base/requireInput.js';
import { counted } from '../../base/wording.js';
import { optionalAnnotationSet } from '../../catalog/lookUp.js';
import type { MatchingInput } from '../../generated/graphql.js';
import { matchSets, type PooledSet } from '../../methods/comparison/matchSets.js';
import type { Analysis } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { cite } from '../common/references.js';
import { saveSummary } from '../common/summaries.js';
import { type FoundSets, type GeneKey, loadFoundSets } from '../replication/loadFoundSets.js';
import { requireSetSource, setsInWords, type SetSource } from '../replication/SetSource.js';

const SIGNIFICANT = 0.05;

interface MatchingPlan {
  first: SetSource;
  second: SetSource;
  annotationSetId: number | null;
}

export interface MatchingSummary extends Pick<MatchingPlan, 'first' | 'second'> {
  firstSetCount: number;
  secondSetCount: number;
  sharedGeneCount: number;
  significantCount: number;
  emptyReason: string | null;
}

/** A gene that the other run never saw says nothing about a match. */
function withinAnalysed({ sets }: FoundSets, other: FoundSets): PooledSet<GeneKey>[] {
  return sets.map(({ members, pool }) => ({
    pool,
    genes: new Set([...members.keys()].filter((key) => other.analysed.has(key))),
  }));
}

function explainEmpty(
  plan: MatchingPlan,
  counts: Omit<MatchingSummary, 'first' | 'second' | 'emptyReason'>,
): string | null {
  if (counts.significantCount > 0) return null;
  if (counts.firstSetCount === 0 || counts.secondSetCount === 0) return 'One of the runs found no set.';
  if (counts.sharedGeneCount > 0) return 'No two sets overlap beyond chance.';
  const advice = plan.annotationSetId === null ? ' Name `annotations` to match genes by more than their labels.' : '';
  return `The runs have no gene in common.${advice}`;
}

export const matching: Analysis<MatchingInput, MatchingPlan> = {
  name: 'MATCHING',
  version: 2,

  async request(db, input) {
    const first = await requireSetSource(db, 'first', input.first);
    const second = await requireSetSource(db, 'second', input.second);
    requireInput(first.source.runId !== second.source.runId, '`first` and `second` are from the same run.');
    const annotationSet =
      (await optionalAnnotationSet(db, input.annotations)) ?? first.annotationSet ?? second.annotationSet;
    return {
      analysis: matching,
      input: { first: input.first, second: input.second, annotations: annotationSet?.name ?? null },
      plan: { first: first.source, second: second.source, annotationSetId: annotationSet?.id ?? null },
      seed: null,
      dataset: null,
      annotationSet,
      attributes: [],
      stages: { first: first.source.runId, second: second.source.runId },
      cost: { bytes: 0, seconds: 1, advice: 'Match a single set.' },
    };
  },

  async compute(plan, { store, runId, progress }) {
    progress(0, 'Reading the sets');
    const first = await loadFoundSets(store.db, plan.first, plan.annotationSetId);
    const second = await loadFoundSets(store.db, plan.second, plan.annotationSetId);
    progress(0.5, 'Matching');
    const matches = matchSets(withinAnalysed(first, second), withinAnalysed(second, first))
      .sort((a, b) => a.log10P - b.log10P || b.jaccard - a.jaccard)
      .map(({ sharedCount, ...match }, position) => {
        const [set, other] = [first.sets[match.first], second.sets[match.second]];
        const sharedGenes = [...set.members].filter(([key]) => other.members.has(key)).map(([, { name }]) => name);
        return {
          ...match,
          runId,
          position,
          first: set.position,
          second: other.position,
          sharedGenes: sharedGenes.sort(),
        };
      });
    const counts = {
      firstSetCount: first.sets.length,
      secondSetCount: second.sets.length,
      sharedGeneCount: [...first.analysed].filter((key) => second.analysed.has(key)).length,
      significantCount: matches.filter(({ adjusted }) => adjusted < SIGNIFICANT).length,
    };

    return async (db) => {
      await insertRows(db, 'SetMatch', matches);
      const emptyReason = explainEmpty(plan, counts);
      await saveSummary<MatchingSummary>(db, runId, { first: plan.first, second: plan.second, ...counts, emptyReason });
    };
  },

  describe: (_, summary: MatchingSummary, { stages }) => [
    `First analysis: ${stages.first}`,
    `Second analysis: ${stages.second}`,
    `Each of ${counted(summary.firstSetCount, ...setsInWords(summary.first))} of the first was matched with the most ` +
      `similar of ${counted(summary.secondSetCount, ...setsInWords(summary.second))} of the second, by Jaccard's ` +
      `index over the ${counted(summary.sharedGeneCount, 'gene')} that both had analysed.`,
    'Overlaps were tested by the hypergeometric distribution, among the genes that both sets were chosen from, with ' +
      "Bonferroni's correction for the choice of the match.",
    `After controlling the false discovery rate ${cite('Benjamini and Hochberg 1995')}, ` +
      `${counted(summary.significantCount, 'match', 'matches')} had q < ${SIGNIFICANT}.`,
  ],
};
