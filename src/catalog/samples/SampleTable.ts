import { indexOfEach } from '../../base/collections.js';
import { unknownName } from '../../base/wording.js';
import type { Attribute, Dataset, Sample } from '../../generated/prisma/client.js';
import { type Database, fromJson } from '../../store/Store.js';
import { requireDataset } from '../lookUp.js';
import type { AttributeContent } from './describeAttribute.js';

export type StoredAttribute = AttributeContent & Pick<Attribute, 'id' | 'datasetId'>;

export async function loadAttributes(db: Database, datasetIds: readonly number[]): Promise<StoredAttribute[]> {
  const rows = await db.attribute.findMany({ where: { datasetId: { in: [...datasetIds] } }, orderBy: { id: 'asc' } });
  return rows.map((row) => ({ ...row, values: fromJson<(string | null)[]>(row.values) }));
}

/** A dataset's samples and attributes at one moment. It remembers which attributes were asked for. */
export class SampleTable {
  readonly used = new Set<StoredAttribute>();
  private readonly positions: Map<string, number>;

  private constructor(
    readonly dataset: Dataset,
    readonly samples: Sample[],
    readonly attributes: StoredAttribute[],
  ) {
    this.positions = indexOfEach(samples.map((sample) => sample.name));
  }

  static async load(db: Database, datasetName: string): Promise<SampleTable> {
    const dataset = await requireDataset(db, datasetName);
    const samples = await db.sample.findMany({ where: { datasetId: dataset.id }, orderBy: { position: 'asc' } });
    return new SampleTable(dataset, samples, await loadAttributes(db, [dataset.id]));
  }

  attribute(name: string): StoredAttribute {
    const attribute = this.attributes.find((candidate) => candidate.name === name);
    if (!attribute) {
      const names = this.attributes.map((candidate) => candidate.name);
      throw unknownName('sample attribute', name, names);
    }
    this.used.add(attribute);
    return attribute;
  }

  position(sampleName: string): number {
    const position = this.positions.get(sampleName);
    if (position === undefined) throw unknownName('sample', sampleName, [...this.positions.keys()]);
    return position;
  }

  names(positions: readonly number[]): string[] {
    return positions.map((position) => this.samples[position].name);
  }
}

export function requireLevels(attribute: AttributeContent, levels: readonly string[]): void {
  const unknown = levels.find((level) => !attribute.levels.includes(level));
  if (unknown !== undefined) throw unknownName(`level of "${attribute.name}" named`, unknown, attribute.levels);
}
