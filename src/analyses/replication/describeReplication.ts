import { counted } from '../../base/wording.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import { describeMatrix } from '../common/describeInputs.js';
import { cite } from '../common/references.js';
import type { ReplicationSummary } from './ReplicationSummary.js';
import type { ReplicationPlan } from './requestReplication.js';
import { setsInWords } from './SetSource.js';

export function describeReplication(
  { source, matrix, randomSets: fixed, seed }: ReplicationPlan,
  { setCount, testedCount, replicatedCount, sharedSampleCount, randomSets, accounting }: ReplicationSummary,
  sources: DescribedSources,
): (string | false)[] {
  return [
    sources.stages.from,
    `The genes of ${counted(setCount, ...setsInWords(source))} were then looked for in further data.`,
    describeMatrix(matrix, accounting, sources),
    `For the ${testedCount} with at least two genes there, the mean Pearson correlation of all pairs of genes was ` +
      `compared with that of ${fixed === null ? 'up to ' : ''}${counted(randomSets, 'random set')} of the same size (seed ${seed}).`,
    fixed === null && `Draws for a set stopped once ten were as coherent ${cite('Besag and Clifford 1991')}.`,
    sharedSampleCount > 0
      ? `The two analyses shared ${counted(sharedSampleCount, 'sample')}, so this was no independent replication.`
      : `After controlling the false discovery rate ${cite('Benjamini and Hochberg 1995')}, ${replicatedCount} had q < 0.05.`,
  ];
}
