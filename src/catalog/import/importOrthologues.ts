import { sum } from '../../base/collections.js';
import { counted, listed } from '../../base/wording.js';
import { FormatError } from '../../formats/FormatError.js';
import { type GeneInfo, readGeneInfo, usualTaxon } from '../../formats/readGeneInfo.js';
import { type OrthologuePair, readOrthologues } from '../../formats/readOrthologues.js';
import type { IdentifierKind } from '../../generated/prisma/client.js';
import { digestOf } from '../../store/digestOf.js';
import { insertRows } from '../../store/insertRows.js';
import { toJson } from '../../store/Store.js';
import { type CarriedGene, OrthologueTable } from '../genes/OrthologueTable.js';
import { identifierKey } from '../genes/resolveGenes.js';
import { claimName } from '../lookUp.js';
import type { ImportContext } from './ImportContext.js';
import { countsOf, type ImportReport } from './ImportReport.js';

export interface OrthologuesImport {
  file: string;
  genes: string;
  taxon?: number | null;
}

function toCarriedGene({
  accession,
  symbol,
  officialSymbol,
  locusTag,
  synonyms,
  crossReferences,
}: GeneInfo): CarriedGene {
  const kinds = new Map<string, IdentifierKind>();
  const add = (kind: IdentifierKind, names: (string | null)[]): void => {
    for (const name of names) if (name && !kinds.has(identifierKey(name))) kinds.set(identifierKey(name), kind);
  };
  add(
    'ACCESSION',
    [accession, locusTag, ...crossReferences.map((reference) => reference.accession)].filter(
      (name) => name === accession || !/^\d+$/.test(name ?? ''),
    ),
  );
  add('SYMBOL', [symbol, officialSymbol]);
  add('SYNONYM', synonyms);
  return { accession, symbol, identifiers: [...kinds], orthologues: [] };
}

/** Each pair with the carried organism's gene first. Without taxa, that is the column with more of its names as spelt. */
function orient(pairs: OrthologuePair[], genes: GeneInfo[], taxon: number): OrthologuePair[] {
  const spelt = new Set(
    genes.flatMap((gene) => [gene.accession, gene.symbol, ...gene.crossReferences.map(({ accession }) => accession)]),
  );
  const [left, right] = [0, 1].map(
    (side) => pairs.filter((pair) => spelt.has(pair[side].names[0].replace(/(?<=^ENS\w+)\.\d+$/, ''))).length,
  );
  return pairs.map(([first, second]) =>
    (first.taxon === null ? left >= right : first.taxon === taxon) ? [first, second] : [second, first],
  );
}

export async function importOrthologues(context: ImportContext, options: OrthologuesImport): Promise<ImportReport> {
  const { db, name, files, progress } = context;
  const geneFile = context.open(options.genes);
  const taxon = options.taxon ?? (await usualTaxon(geneFile));
  const info = await readGeneInfo(geneFile, { taxon });
  const file = context.open(options.file, progress);
  const { pairs, format } = await readOrthologues(file, taxon!);
  const oriented = orient(pairs, info, taxon!);

  const genes = info.map(toCarriedGene);
  const matches = await new OrthologueTable(genes).match(oriented.flatMap(([{ names }]) => names));
  const strangers = new Map<string, CarriedGene>();
  let next = 0;
  for (const [{ names }, other] of oriented) {
    const known = matches.slice(next, (next += names.length)).find(({ gene }) => gene)?.gene;
    // A gene that gene_info lacks still keeps its orthologue from being one-to-one with another.
    if (!known && !strangers.has(names[0])) {
      strangers.set(names[0], {
        accession: names[0],
        symbol: names[0],
        identifiers: [[identifierKey(names[0]), 'ACCESSION']],
        orthologues: [],
      });
    }
    const { orthologues } = known ? genes[known.id] : strangers.get(names[0])!;
    if (!orthologues.some((earlier) => earlier.taxon === other.taxon && earlier.names[0] === other.names[0]))
      orthologues.push(other);
  }
  const paired = genes.filter(({ orthologues }) => orthologues.length > 0);
  if (paired.length === 0 || paired.length < strangers.size) {
    throw new FormatError(
      file,
      `Only ${counted(paired.length, 'gene')} of ${geneFile.name} (taxon ${taxon}) are in this table. Give the gene_info of the organism whose data you want to carry over.`,
    );
  }
  const all = [...genes, ...strangers.values()];
  const pairCount = sum(all.map(({ orthologues }) => orthologues.length));
  const report: ImportReport = {
    summary: `Orthologues "${name}": ${counted(pairCount, 'pair')} for ${counted(paired.length, 'gene')} of taxon ${taxon}, from ${format}.`,
    counts: countsOf({ pairs: pairCount, genes: paired.length }),
    notes:
      strangers.size > 0
        ? [
            `${geneFile.name} lacks ${counted(strangers.size, 'name')} of the table: ${listed([...strangers.keys()], 5)}.`,
          ]
        : [],
    files,
  };
  const data = { name, taxon: taxon!, pairCount, digest: digestOf(all), report: toJson(report) };
  const { id } = await claimName('a table of orthologues', name, db.orthologues.create({ data }));
  await insertRows(db, 'OrthologueGenes', [{ orthologuesId: id, genes: JSON.stringify(all) }]);
  return report;
}
