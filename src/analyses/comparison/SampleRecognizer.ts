import { indexes, pick } from '../../collections.js';
import { findCopies } from '../../methods/comparison/findCopies.js';
import { readLabelledRows } from '../../store/matrixBlocks.js';
import type { Database } from '../../store/Store.js';

const COMPARED_GENES = 300;
/** GEO's, the read archives' and TCGA's names for a sample, which are unique in the world as "S1" is not. */
const ACCESSION = /(?:GSM|[SED]R[RXS]|SAM[NED][A-Z]?)\d{4,}|TCGA-\w\w-\w{4}-\d\d/;

/** Samples of a dataset, and the rows by which to recognise them. */
export interface SampleSelection {
  datasetId: number;
  samples: number[];
  /** A row's label for each gene, from the most highly expressed down. */
  genes: ReadonlyMap<number | string, { label: string }>;
}

interface KnownDataset {
  digest: string;
  accessions: (string | undefined)[];
  /** Those read so far, by label. */
  rows: Map<string, Float64Array>;
}

/** Finds the samples that two selections share, also where they were imported twice. */
export class SampleRecognizer {
  private readonly datasets = new Map<number, KnownDataset>();

  constructor(private readonly db: Database) {}

  /** Whether they are one dataset, or two imports of one file. */
  async haveSameData(first: SampleSelection, second: SampleSelection): Promise<boolean> {
    return (await this.dataset(first)).digest === (await this.dataset(second)).digest;
  }

  /** How many of the first's samples are in the second. */
  async countShared(first: SampleSelection, second: SampleSelection): Promise<number> {
    if (await this.haveSameData(first, second)) {
      const others = new Set(second.samples);
      return first.samples.filter((sample) => others.has(sample)).length;
    }
    const genes = [...first.genes.keys()].filter((gene) => second.genes.has(gene)).slice(0, COMPARED_GENES);
    const copies = new Set(findCopies(await this.columns(first, genes), await this.columns(second, genes)));
    const own = pick((await this.dataset(first)).accessions, first.samples);
    const others = new Set(pick((await this.dataset(second)).accessions, second.samples));
    return indexes(own.length).filter((column) => copies.has(column) || (own[column] && others.has(own[column])))
      .length;
  }

  private async dataset({ datasetId }: SampleSelection): Promise<KnownDataset> {
    if (!this.datasets.has(datasetId)) {
      const { digest } = await this.db.dataset.findUniqueOrThrow({ where: { id: datasetId } });
      const samples = await this.db.sample.findMany({ where: { datasetId }, orderBy: { position: 'asc' } });
      const accessions = samples.map(({ name }) => ACCESSION.exec(name)?.[0]);
      this.datasets.set(datasetId, { digest, accessions, rows: new Map() });
    }
    return this.datasets.get(datasetId)!;
  }

  private async columns(selection: SampleSelection, genes: (number | string)[]): Promise<Float64Array[]> {
    const { rows } = await this.dataset(selection);
    const labels = genes.map((gene) => selection.genes.get(gene)!.label);
    const unread = labels.filter((label) => !rows.has(label));
    const read = unread.length > 0 ? await readLabelledRows(this.db, [selection.datasetId], unread) : [];
    for (const { label, values } of read) rows.set(label, values);
    const values = labels.map((label) => rows.get(label)!);
    return selection.samples.map((sample) => Float64Array.from(values, (row) => row[sample]));
  }
}
