import { compareText, groupBy, indexOfEach, sortedSet } from '../../collections.js';
import { type AnnotatedGene, OWN_NAMESPACE } from '../../formats/readAnnotations.js';
import type { GeneInfo } from '../../formats/readGeneInfo.js';
import type { IdentifierKind } from '../../generated/prisma/client.js';
import { identifierKey } from '../genes/resolveGenes.js';

const ENTREZ = 'NCBIGene';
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
}

function fromGeneInfo({ accession, symbol, name, locusTag, synonyms, crossReferences }: GeneInfo): JoinedGene {
  const references = crossReferences.map((reference) => `${reference.database}:${reference.accession}`);
  if (locusTag) references.push(`LocusTag:${locusTag}`);
  return { namespace: ENTREZ, accession, symbol, name, synonyms, crossReferences: references };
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
  return new Map([...as('SYNONYM', gene.synonyms), ...as('SYMBOL', [gene.symbol]), ...as('ACCESSION', accessions)]);
}

/**
 * The genes of gene_info together with those that only the annotations know, in order of identity. An annotated gene
 * joins the one gene that has its accession as a cross-reference, else (outside Entrez) the one that has its symbol.
 * An RNAcentral sequence that joins none is no gene, and has the index -1.
 */
export function joinGenes(
  annotated: readonly AnnotatedGene[],
  info: readonly GeneInfo[],
): { genes: JoinedGene[]; indexOfAnnotated: number[]; unjoined: string[] } {
  const genes = info.map(fromGeneInfo);
  const names = genes.flatMap((gene) =>
    [`${ENTREZ}:${gene.accession}`, ...gene.crossReferences, gene.symbol].map((name) => ({ name, gene })),
  );
  const byName = groupBy(names, ({ name }) => identifierKey(name));
  const onlyGeneNamed = (name: string | null): JoinedGene | undefined => {
    const named = new Set(byName.get(identifierKey(name ?? ''))?.map(({ gene }) => gene));
    return named.size === 1 ? [...named][0] : undefined;
  };

  const unjoined: string[] = [];
  const hasOtherGenes = annotated.some(({ namespace }) => namespace !== SEQUENCES);
  const joined = annotated.map(({ namespace, accession, symbol, name, synonyms }) => {
    const reference = `${namespace}:${accession}`;
    const known =
      onlyGeneNamed(reference) ??
      (namespace === OWN_NAMESPACE
        ? (onlyGeneNamed(`${ENTREZ}:${accession}`) ?? onlyGeneNamed(`Ensembl:${identifierKey(accession)}`))
        : undefined) ??
      (namespace === ENTREZ ? undefined : (onlyGeneNamed(symbol) ?? onlyGeneNamed(`LocusTag:${symbol}`)));
    if (!known && namespace === SEQUENCES && hasOtherGenes) return null;
    if (!known) {
      unjoined.push(symbol ?? accession);
      genes.push({ namespace, accession, symbol: symbol ?? accession, name, synonyms, crossReferences: [] });
      return genes[genes.length - 1];
    }
    if (namespace !== ENTREZ) known.crossReferences.push(reference);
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
