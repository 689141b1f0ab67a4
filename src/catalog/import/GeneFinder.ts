import { groupBy } from '../../base/collections.js';
import { type AnnotatedGene, OWN_NAMESPACE } from '../../formats/readAnnotations.js';
import type { GeneInfo } from '../../formats/readGeneInfo.js';
import { CASE_SENSITIVE_TAXON, identifierKey } from '../genes/resolveGenes.js';

export const ENTREZ = 'NCBIGene';

type Index = (name: string) => GeneInfo[];

/** It is built when it is first asked, since a gene2go needs only one of them. */
function indexBy(genes: readonly GeneInfo[], namesOf: (gene: GeneInfo) => (string | null)[]): Index {
  let known: Map<string | null, { gene: GeneInfo }[]> | undefined;
  return (wanted) => {
    known ??= groupBy(
      genes.flatMap((gene) => namesOf(gene).map((name) => ({ name, gene }))),
      ({ name }) => name,
    );
    return known.get(wanted)?.map(({ gene }) => gene) ?? [];
  };
}

function genesNamed(index: Index, names: readonly (string | null)[]): GeneInfo[] {
  return [...new Set(names.flatMap((name) => (name ? index(name) : [])))];
}

const only = (genes: GeneInfo[]): GeneInfo | undefined => (genes.length === 1 ? genes[0] : undefined);

/** Finds the gene of gene_info that an object of an annotation file is. */
export class GeneFinder {
  private readonly byReference: Index;
  private readonly bySymbol: Index;
  private readonly byOfficialSymbol: Index;
  private readonly bySynonym: Index;
  private readonly byLowerCaseSymbol: Index;

  constructor(genes: readonly GeneInfo[], taxon: number) {
    // GO and NCBI name the same database differently (FB and FLYBASE), so an accession with letters counts by itself.
    this.byReference = indexBy(genes, ({ accession, locusTag, crossReferences }) =>
      [
        `${ENTREZ}:${accession}`,
        ...crossReferences.map(({ database, accession: other }) => `${database}:${other}`),
        ...[locusTag ?? '', ...crossReferences.map((reference) => reference.accession)].filter((name) =>
          /\D/.test(name),
        ),
      ].map(identifierKey),
    );
    this.bySymbol = indexBy(genes, ({ symbol }) => [symbol]);
    this.byOfficialSymbol = indexBy(genes, ({ officialSymbol }) => [officialSymbol]);
    this.bySynonym = indexBy(genes, ({ synonyms }) => synonyms);
    this.byLowerCaseSymbol = indexBy(taxon === CASE_SENSITIVE_TAXON ? [] : genes, ({ symbol }) => [
      symbol.toLowerCase(),
    ]);
  }

  /** By its accession, else by its very symbol. */
  find({ namespace, accession, symbol, synonyms }: AnnotatedGene): GeneInfo | undefined {
    const mayBeEntrez = namespace === OWN_NAMESPACE || /^(GeneID|NCBI_?Gene)$/i.test(namespace);
    const references = [`${namespace}:${accession}`, mayBeEntrez ? `${ENTREZ}:${accession}` : '', accession];
    const referred = references.map((name) => genesNamed(this.byReference, [identifierKey(name)]));
    if (namespace === ENTREZ) return only(referred[0]);
    const candidates = [...referred, genesNamed(this.bySymbol, [symbol]), genesNamed(this.byOfficialSymbol, [symbol])];
    const tieBreakers: ((gene: GeneInfo) => boolean)[] = [
      () => true,
      (gene) => gene.officialSymbol === symbol,
      (gene) => gene.isProteinCoding,
      (gene) => synonyms.some((synonym) => gene.synonyms.includes(synonym)),
    ];
    return candidates.flatMap((genes) => tieBreakers.flatMap((fits) => only(genes.filter(fits)) ?? []))[0];
  }

  /** By its other names. Many a synonym is another gene's name too, so genes that are `taken` do not count. */
  findByOtherNames({ namespace, symbol, synonyms }: AnnotatedGene, taken: ReadonlySet<GeneInfo>): GeneInfo | undefined {
    if (namespace === ENTREZ) return undefined;
    const names = [symbol ?? '', ...synonyms];
    const byLocus = genesNamed(this.byReference, names.map(identifierKey));
    const byName = [
      genesNamed(this.byLowerCaseSymbol, [names[0].toLowerCase()]),
      genesNamed(this.bySymbol, synonyms),
      genesNamed(this.bySynonym, names),
    ];
    return only(byLocus) ?? byName.map((genes) => only(genes.filter((gene) => !taken.has(gene)))).find(Boolean);
  }
}
