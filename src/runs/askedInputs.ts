// A run keeps each input that led to it as it was given, so that it can be asked again with its automatic choices open.
import type { AskedInput, Dataset } from '../generated/prisma/client.js';
import { digestOf } from '../store/digestOf.js';
import { type Database, fromJson, toJson } from '../store/Store.js';
import type { RunRequest } from './Analysis.js';
import { readBy, withStages } from './runKey.js';

/** The datasets that a request or its stages read, as they were when it was planned. */
export function datasetsOf(request: RunRequest): Dataset[] {
  const datasets = withStages(request)
    .flatMap(readBy)
    .filter((source) => source.kind === 'DATASET');
  return datasets.filter(({ id }, index) => datasets.findIndex((other) => other.id === id) === index);
}

export function askedInputOf(
  request: RunRequest,
): Pick<AskedInput, 'digest'> & Record<'input' | 'datasets', ReturnType<typeof toJson>> {
  const input = request.asked ?? request.input;
  const datasets = datasetsOf(request).map(({ name, id }) => [name, id]);
  return { digest: digestOf([input, datasets]), input: toJson(input), datasets };
}

/** The inputs that led to these runs, the earliest first, with each dataset under its present name. */
export async function loadAskedInputs(db: Database, runIds: number[]): Promise<{ runId: number; input: object }[]> {
  const stored = await db.askedInput.findMany({ where: { runId: { in: runIds } }, orderBy: { id: 'asc' } });
  const asked = stored.map((record) => ({ ...record, ids: new Map(fromJson<[string, number][]>(record.datasets)) }));
  const datasets = await db.dataset.findMany({
    where: { id: { in: asked.flatMap(({ ids }) => [...ids.values()]) } },
    select: { id: true, name: true },
  });
  const nameOf = new Map<number | undefined, string>(datasets.map(({ id, name }) => [id, name]));
  return asked.map(({ runId, input, ids }) => {
    const rename = (field: string, value: unknown): unknown =>
      field === 'dataset' ? (nameOf.get(ids.get(value as string)) ?? value) : value;
    return { runId, input: JSON.parse(JSON.stringify(input, rename)) as object };
  });
}
