import { useMemo } from 'react';
import { useResult } from '../../api/useResult.js';
import { extent } from '../../figures/extent.js';
import { DifferentialDocument, type TestedGeneFragment as Test } from '../../generated/operations.js';
import { groupsOf } from '../../runs/describeRun.js';
import { useRun } from '../../runs/RunScope.js';

/** The size of a change, as the question defines it. */
export interface Change {
  name: string;
  of: (test: Test) => number;
  /** Of a signed change: what it stands for, and the words for either sign. */
  signed?: { effect: string; up: string; down: string; where: string };
}

export interface Measure {
  /** What a row is. */
  noun: 'gene' | 'set';
  mean: string;
  /** A curve, or an interaction of many levels, has none. */
  change: Change | null;
}

function medianRange({ medians }: Test): number {
  const [low, high] = extent(medians.filter((median) => median !== null));
  return high - low;
}

/** How the gene test that is shown is put into words and onto axes. */
export function useMeasure(): Measure {
  const { design } = useResult(DifferentialDocument);
  const { matrix, question } = groupsOf(useRun())!;
  const [isScored, isPlain] = [!!matrix.scores, !question];
  return useMemo(() => {
    const { effect, groups, crossing, trend } = design;
    const rows = isScored
      ? ({ noun: 'set', mean: 'Mean score' } as const)
      : ({ noun: 'gene', mean: 'Mean expression (log₂)' } as const);
    if (effect === null)
      return { ...rows, change: crossing || trend ? null : { name: 'Range of the medians', of: medianRange } };
    const where = isPlain ? `in ${groups[1].name}` : '';
    const [up, down] = trend ? ['Rising', 'Falling'] : crossing ? ['Positive', 'Negative'] : ['Higher', 'Lower'];
    const name = isScored ? 'Change of score' : 'log₂ fold change';
    return { ...rows, change: { name, of: (test) => test.log2FoldChange!, signed: { effect, up, down, where } } };
  }, [design, isScored, isPlain]);
}
