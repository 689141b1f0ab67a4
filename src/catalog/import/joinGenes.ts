import { compareText, groupBy, indexOfEach, sortedSet } from '../../base/collections.js';
import type { AnnotatedGene } from '../../formats/readAnnotations.js';
import type { GeneInfo } from '../../formats/readGeneInfo.js';
import type { IdentifierKind } from '../../generated/prisma/client.js';
import { identifierKey } from '../genes/resolveGenes.js';
import { ENTREZ, GeneFinder } from './GeneFinder.js';

/** It lists every known sequence of a non-coding RNA, tens of thousands for human, and no matrix has its accessions. */
const SEQUENCES = 'RNAcentral';

export interface JoinedGene {
  namespace: string;
  accession: string;
  symbol: string;
  name: string | null;
  synonyms: string[];
  /** As `database:accession`. */
  crossReferences: string[];
  /** Keys that mean another gene first, and so are mere synonyms of this one. */
  yieldedKeys?: string[];
}

function fromGeneInfo(gene: GeneInfo): JoinedGene {
  const { accession, symbol, officialSymbol, name, locusTag, crossReferences } = gene;
  const synonyms = officialSymbol ? [...gene.synonyms, officialSymbol] : gene.synonyms;
  const references = crossReferences.map((reference) => `${reference.database}:${reference.accession}`);
  if (locusTag) references.push(`LocusTag:${locusTag}`);
  return { namespace: ENTREZ, accession, symbol, name, synonyms, crossReferences: references };
}

/**
 * For each gene that has any, the keys that it yields to another. NCBI gives the Ensembl identifier of RUNX1 to a
 * non-coding neighbour too, and the symbol HBD to a phenotype. If only one of such genes codes for a protein, it is meant.
 */
function findYieldedKeys(info: readonly GeneInfo[]): Map<GeneInfo, string[]> {
  const claims = info.flatMap((gene) => {
    const ensembl = gene.crossReferences.filter(({ database }) => /^Ensembl/i.test(database));
    const names = [
      gene.symbol,
      ...ensembl.flatMap(({ database, accession }) => [accession, `${database}:${accession}`]),
    ];
    return names.map((name) => ({ name, gene }));
  });
  const yielded = [...groupBy(claims, ({ name }) => name).values()]
    .filter((rivals) => rivals.filter(({ gene }) => gene.isProteinCoding).length === 1)
    .flatMap((rivals) => rivals.filter(({ gene }) => !gene.isProteinCoding));
  const byGene = groupBy(yielded, ({ gene }) => gene);
  return new Map([...byGene].map(([gene, lost]) => [gene, lost.map(({ name }) => identifierKey(name))]));
}

/** Every key under which a gene is found, with its best kind. */
export function identifiersOf(gene: JoinedGene): Map<string, IdentifierKind> {
  // A bare number is an accession of the gene's own namespace only: MIM:7157 is not Entrez gene 7157.
  const bareReferences = gene.crossReferences
    .map((reference) => reference.slice(reference.indexOf(':') + 1))
    .filter((accession) => !/^\d+$/.test(accession));
  const accessions = [
    gene.accession,
    `${gene.namespace}:${gene.accession}`,
    ...gene.crossReferences,
    ...bareReferences,
  ];
  const as = (kind: IdentifierKind, names: string[]): [string, IdentifierKind][] =>
    names.map((name) => [identifierKey(name), kind]);
  return new Map([
    ...as('SYNONYM', gene.synonyms),
    ...as('SYMBOL', [gene.symbol]),
    ...as('ACCESSION', accessions),
    ...as('SYNONYM', gene.yieldedKeys ?? []),
  ]);
}

/**
 * The genes of gene_info together with those that only the annotations know, in order of identity. An annotated gene
 * joins by its accession, else by its symbol, else by its other names.
 * An RNAcentral sequence that joins none is no gene, and has the index -1.
 */
export function joinGenes(
  annotated: readonly AnnotatedGene[],
  info: readonly GeneInfo[],
  taxon: number,
): { genes: JoinedGene[]; indexOfAnnotated: number[]; unjoined: string[] } {
  const geneOf = new Map(info.map((gene) => [gene, fromGeneInfo(gene)]));
  for (const [gene, keys] of findYieldedKeys(info)) geneOf.get(gene)!.yieldedKeys = keys;
  const genes = [...geneOf.values()];
  const finder = new GeneFinder(info, taxon);
  const certain = annotated.map((object) => finder.find(object));
  const taken = new Set(certain.filter((gene) => gene !== undefined));

  const unjoined: string[] = [];
  const hasOtherGenes = annotated.some(({ namespace }) => namespace !== SEQUENCES);
  const joined = annotated.map((object, index) => {
    const { namespace, accession, symbol, name, synonyms } = object;
    const found = certain[index] ?? finder.findByOtherNames(object, taken);
    const known = found && geneOf.get(found);
    if (!known && namespace === SEQUENCES && hasOtherGenes) return null;
    if (!known) {
      unjoined.push(symbol ?? accession);
      genes.push({ namespace, accession, symbol: symbol ?? accession, name, synonyms, crossReferences: [] });
      return genes[genes.length - 1];
    }
    if (namespace !== ENTREZ) known.crossReferences.push(`${namespace}:${accession}`);
    known.synonyms = [...known.synonyms, ...synonyms, ...(symbol ? [symbol] : [])];
    return known;
  });

  for (const gene of genes) {
    gene.synonyms = sortedSet(gene.synonyms.filter((synonym) => synonym !== gene.symbol));
    gene.crossReferences = sortedSet(gene.crossReferences);
  }
  genes.sort((a, b) => compareText(a.accession, b.accession) || compareText(a.namespace, b.namespace));
  const indexOfGene = indexOfEach(genes);
  return { genes, indexOfAnnotated: joined.map((gene) => (gene ? indexOfGene.get(gene)! : -1)), unjoined };
}
