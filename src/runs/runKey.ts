import { stringify } from 'safe-stable-stringify';
import { digestOf } from '../store/digestOf.js';
import type { RunRequest } from './Analysis.js';

/** Something that a run read, under the name that it had then. */
export interface RunSource {
  kind: 'DATASET' | 'PROBE_MAP' | 'ATTRIBUTE' | 'ANNOTATIONS' | 'ONTOLOGY' | 'COLLECTION';
  name: string;
  digest: string;
}

export function attributeDigests({ attributes }: RunRequest): Record<string, string> {
  return Object.fromEntries(attributes.map(({ name, digest }) => [name, digest]));
}

/** Equal for two requests exactly when they must give the same result. */
export function runKey(request: RunRequest): string {
  const { analysis, input, dataset, annotationSet, collections = [], stages } = request;
  return digestOf({
    analysis: [analysis.name, analysis.version],
    // A dataset counts by its id, so that renaming it keeps its runs.
    input: stringify(input, (field, value: unknown) => (field === 'dataset' ? undefined : value)),
    dataset: dataset && [dataset.id, dataset.digest, dataset.probeMapDigest],
    annotationSet: annotationSet && [annotationSet.id, annotationSet.digest],
    collections: collections.map(({ id, digest }) => [id, digest]),
    attributes: attributeDigests(request),
    stages: Object.entries(stages).map(([role, stage]) => [role, typeof stage === 'number' ? stage : runKey(stage)]),
  });
}
