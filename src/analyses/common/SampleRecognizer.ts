import { evenlySpaced, groupBy, indexOfEach, pick } from '../../base/collections.js';
import { type ResolvedRow, resolveRows } from '../../catalog/matrix/resolveRows.js';
import { findCopies } from '../../methods/comparison/findCopies.js';
import { moments } from '../../methods/statistics/moments.js';
import { readLabelledRows } from '../../store/matrixBlocks.js';
import type { Database } from '../../store/Store.js';

const COMPARED_GENES = 300;
/** Where it is not known which genes are highly expressed, they are sought among this many. */
const SAMPLED_GENES = 1000;
/** GEO's, the read archives' and TCGA's names for a sample, which are unique in the world as "S1" is not. */
const ACCESSION = /(?:GSM|[SED]R[RXS]|SAM[NED][A-Z]?)\d{4,}|TCGA-\w\w-\w{4}-\d\d/;

export interface SomeSamples {
  datasetId: number;
  samples: number[];
  orthologuesId?: number;
}

/** With the rows by which to recognise them. */
export interface SampleSelection extends SomeSamples {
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
  async haveSameData(first: SomeSamples, second: SomeSamples): Promise<boolean> {
    return (await this.dataset(first)).digest === (await this.dataset(second)).digest;
  }

  /** For each of the first's samples, its index among the second's, or −1. */
  async match(first: SampleSelection, second: SampleSelection): Promise<number[]> {
    if (await this.haveSameData(first, second)) return matchPositions(first.samples, second.samples);
    const genes = [...first.genes.keys()].filter((gene) => second.genes.has(gene)).slice(0, COMPARED_GENES);
    const copies = findCopies(await this.columns(first, genes), await this.columns(second, genes));
    const accessions = pick((await this.dataset(first)).accessions, first.samples);
    const others = indexOfEach(pick((await this.dataset(second)).accessions, second.samples));
    return accessions.map((accession, column) =>
      accession && others.has(accession) ? others.get(accession)! : copies[column],
    );
  }

  /** The same for datasets whose genes have not been read. They meet by their labels, or else by their genes. */
  async search(first: SomeSamples, second: SomeSamples, annotationSetId: number | null): Promise<number[]> {
    if (await this.haveSameData(first, second)) return matchPositions(first.samples, second.samples);
    const [firstRows, others] = await Promise.all(
      [first, second].map((side) => resolveRows(this.db, { ...side, annotationSetId })),
    );
    const [byLabel, byGene] = [
      pairRows(firstRows, others, ({ label }) => label),
      pairRows(firstRows, others, ({ gene }) => gene?.id),
    ];
    const pairs = evenlySpaced(byLabel.length >= byGene.length ? byLabel : byGene, SAMPLED_GENES);
    const rows = await this.rows(
      first,
      pairs.map(([{ label }]) => label),
    );
    const means = rows.map((values) => moments(values).mean || 0);
    const highest = pairs.map((pair, gene) => ({ pair, gene })).sort((a, b) => means[b.gene] - means[a.gene]);
    const genesOf = (side: number): SampleSelection['genes'] =>
      new Map(highest.map(({ pair, gene }) => [gene, pair[side]]));
    return this.match({ ...first, genes: genesOf(0) }, { ...second, genes: genesOf(1) });
  }

  private async dataset({ datasetId }: SomeSamples): Promise<KnownDataset> {
    if (!this.datasets.has(datasetId)) {
      const { digest } = await this.db.dataset.findUniqueOrThrow({ where: { id: datasetId } });
      const samples = await this.db.sample.findMany({ where: { datasetId }, orderBy: { position: 'asc' } });
      const accessions = samples.map(({ name }) => ACCESSION.exec(name)?.[0]);
      this.datasets.set(datasetId, { digest, accessions, rows: new Map() });
    }
    return this.datasets.get(datasetId)!;
  }

  private async rows(selection: SomeSamples, labels: string[]): Promise<Float64Array[]> {
    const { rows } = await this.dataset(selection);
    const unread = labels.filter((label) => !rows.has(label));
    const read = unread.length > 0 ? await readLabelledRows(this.db, [selection.datasetId], unread) : [];
    for (const { label, values } of read) rows.set(label, values);
    return labels.map((label) => rows.get(label)!);
  }

  private async columns(selection: SampleSelection, genes: (number | string)[]): Promise<Float64Array[]> {
    const rows = await this.rows(
      selection,
      genes.map((gene) => selection.genes.get(gene)!.label),
    );
    return selection.samples.map((sample) => Float64Array.from(rows, (row) => row[sample]));
  }
}

/** For each of the first, its index among the second, or −1. */
export function matchPositions<Key>(first: readonly Key[], second: readonly Key[]): number[] {
  const indexOf = indexOfEach(second);
  return first.map((sample) => indexOf.get(sample) ?? -1);
}

export function countMatches(matches: readonly number[]): number {
  return matches.filter((match) => match >= 0).length;
}

/** The rows whose key occurs once on each side. */
function pairRows(first: ResolvedRow[], second: ResolvedRow[], keyOf: (row: ResolvedRow) => unknown): ResolvedRow[][] {
  const others = groupBy(second, keyOf);
  return [...groupBy(first, keyOf)]
    .filter(([key, ofKey]) => key !== undefined && ofKey.length === 1 && others.get(key)?.length === 1)
    .map(([key, [ofKey]]) => [ofKey, others.get(key)![0]]);
}
