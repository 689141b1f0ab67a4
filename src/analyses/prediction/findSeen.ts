import { indexes, pick } from '../../base/collections.js';
import type { UsedAttribute } from '../../generated/graphql.js';
import { type Database, fromJson } from '../../store/Store.js';
import type { ForestsPlan } from '../classification/ForestsPlan.js';
import { choicesBehindRun } from '../common/geneChoices.js';
import { SampleRecognizer, type SomeSamples } from '../common/SampleRecognizer.js';
import { type PredictionPlan, trainingSamples } from './requestPrediction.js';

/** With the other samples of their subjects, as the forest's run knew those. */
async function trainingSubjects(db: Database, runId: number, plan: ForestsPlan): Promise<SomeSamples> {
  const { attributes } = await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { attributes: true } });
  const values = fromJson<UsedAttribute[]>(attributes).find(({ name }) => name === plan.groups.subject)?.values ?? [];
  const training = trainingSamples(plan);
  const subjects = new Set(pick(values, training));
  const related = indexes(values.length).filter((sample) => values[sample] !== null && subjects.has(values[sample]));
  return { datasetId: plan.matrix.datasetId, samples: [...new Set([...training, ...related])] };
}

/**
 * For each new sample, whether it or another of its subject had a part in growing the forest or in choosing its genes,
 * in whichever dataset and under whichever name.
 */
export async function findSeen(
  db: Database,
  { matrix, samples }: PredictionPlan,
  forest: { runId: number; plan: ForestsPlan },
): Promise<boolean[]> {
  const recognizer = new SampleRecognizer(db);
  const sources = [
    await trainingSubjects(db, forest.runId, forest.plan),
    ...(await choicesBehindRun(db, forest.runId)),
  ];
  const seenSubjects = new Set<string>();
  for (const source of sources) {
    const matches = await recognizer.search(matrix, source, matrix.annotationSetId);
    for (const [column, match] of matches.entries()) if (match >= 0) seenSubjects.add(samples[column].subject);
  }
  return samples.map(({ subject }) => seenSubjects.has(subject));
}
