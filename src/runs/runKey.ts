import { stringify } from 'safe-stable-stringify';
import { publicId } from '../base/publicIds.js';
import { digestOf } from '../store/digestOf.js';
import type { RunRequest, Source } from './Analysis.js';

/** Something that a run read, under the name that it had then. */
export interface RunSource {
  kind: Source['kind'] | 'PROBE_MAP' | 'ATTRIBUTE' | 'ONTOLOGY';
  name: string;
  digest: string;
}

export const sourceId = ({ kind, id }: Source): string => publicId(kind.toLowerCase(), id);

/** All that a request reads itself. */
export function readBy({ dataset, annotationSet, alsoReads = [] }: RunRequest): Source[] {
  const first = [
    dataset && { kind: 'DATASET', ...dataset },
    annotationSet && { kind: 'ANNOTATIONS', ...annotationSet },
  ];
  return [...(first.filter(Boolean) as Source[]), ...alsoReads];
}

/**
 * A worker gets nothing but the plan, the stages and what the store never changes, so whatever can affect a result is
 * in this hash. The input and the attributes are there because the run shows them as its provenance.
 */
export function runKey(request: RunRequest): string {
  const { analysis, plan, input, attributes, stages } = request;
  return digestOf({
    analysis: [analysis.name, analysis.version],
    plan,
    // A dataset counts by its id, so that renaming it keeps its runs.
    input: stringify(input, (field, value: unknown) => (field === 'dataset' ? undefined : value)),
    reads: readBy(request).map((source) => [
      sourceId(source),
      source.digest,
      'probeMapDigest' in source && source.probeMapDigest,
    ]),
    attributes: attributes.map(({ name, digest }) => `${digest} ${name}`).sort(),
    stages: Object.entries(stages).map(([role, stage]) => [role, typeof stage === 'number' ? stage : runKey(stage)]),
  });
}

/** A request, and those of the stages that it rests on at any depth. */
export function withStages(request: RunRequest): RunRequest[] {
  return [
    request,
    ...Object.values(request.stages).flatMap((stage) => (typeof stage === 'number' ? [] : withStages(stage))),
  ];
}

/** The runs that a request or its stages name by id. */
export function namedStages(request: RunRequest): number[] {
  return withStages(request).flatMap(({ stages }) =>
    Object.values(stages).filter((stage) => typeof stage === 'number'),
  );
}
