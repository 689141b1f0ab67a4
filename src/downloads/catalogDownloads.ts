import { loadAttributes } from '../catalog/samples/SampleTable.js';
import type { LabelledMatrix, LabelledValues } from '../formats/write/LabelledMatrix.js';
import { type Cell, tableOf } from '../formats/write/Table.js';
import type { UsedAttribute } from '../generated/graphql.js';
import type { Collection, Dataset } from '../generated/prisma/client.js';
import { streamRows } from '../store/matrixBlocks.js';
import { sql } from '../store/pagedList.js';
import type { Store } from '../store/Store.js';
import { named } from './columns.js';
import { type Download, geneSetsDownload, matrixDownload, tableDownload } from './Download.js';
import { readInParts, type RowSource } from './readInParts.js';
import { sampleNames } from './runRecords.js';
import { storedSets, storedTable } from './storedTable.js';

/** Attributes keep their names, and a heading of ours that one of them has gets an underscore. */
export function distinctHeadings(before: string[], attributes: string[], after: string[] = []): string[] {
  const distinct = (heading: string): string => (attributes.includes(heading) ? distinct(`${heading}_`) : heading);
  return [...before.map(distinct), ...attributes, ...after.map(distinct)];
}

/** By sample. Numbers that are really names, such as the subjects 007, or 1.1 and 1.10, stay text. */
export function attributeCells({ kind, values }: UsedAttribute): Cell[] {
  const texts = [...new Set(values)].filter((value) => value != null);
  const isQuantity =
    kind === 'NUMERIC' &&
    !texts.some((text) => /^0\d|^\d{16}/.test(text)) &&
    new Set(texts.map(Number)).size === texts.length;
  return values.map((value) => (isQuantity && value != null ? Number(value) : (value ?? null)));
}

function rowsOf({ id }: Dataset): RowSource {
  return { from: sql`"DatasetRow" r`, where: sql`r."datasetId" = ${id}`, position: sql`r.position` };
}

async function storedValues(store: Store, dataset: Dataset): Promise<LabelledMatrix> {
  const labels = await readInParts<[string]>(store, rowsOf(dataset), { select: sql`r.label`, width: 1 });
  async function* rows(): AsyncGenerator<LabelledValues> {
    const labelled = labels.rows[Symbol.asyncIterator]();
    for await (const values of streamRows(store.pool, dataset)) {
      const [label] = (await labelled.next()).value as [string];
      yield { label, symbol: null, values };
    }
  }
  const columns = await sampleNames(store.db, dataset.id);
  return { columns, hasSymbols: false, rowCount: dataset.rowCount, rows: rows() };
}

export function datasetDownloads(dataset: Dataset): Download[] {
  const probes = tableDownload('probes', 'Probe map', (store) =>
    storedTable(store, rowsOf(dataset), [
      named({ probe: sql`r.label`, gene: sql`nullif(array_to_string(r.identifiers, ' /// '), '')` }),
    ]),
  );
  return [
    matrixDownload('values', 'Values as imported', (store) => storedValues(store, dataset)),
    tableDownload('samples', 'Samples and their attributes', async ({ db }) => {
      const [names, attributes] = await Promise.all([sampleNames(db, dataset.id), loadAttributes(db, [dataset.id])]);
      const columns = attributes.map(attributeCells);
      const rows = names.map((name, sample) => [name, ...columns.map((cells) => cells[sample])]);
      return tableOf(
        distinctHeadings(
          ['sample'],
          attributes.map(({ name }) => name),
        ),
        rows,
      );
    }),
    ...(dataset.probeMapDigest === null ? [] : [probes]),
  ];
}

export function collectionDownloads({ id }: Collection): Download[] {
  const source = {
    from: sql`"CollectionSet" s`,
    where: sql`s."collectionId" = ${id}`,
    position: sql`s.id`,
    listLength: sql`cardinality(s.genes)`,
  };
  const parts = { name: sql`s.name`, description: sql`s.description`, genes: sql`s.genes` };
  return [geneSetsDownload('Gene sets', (store) => storedSets(store, source, parts))];
}
