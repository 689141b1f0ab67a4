export interface Organism {
  /** NCBI's number, as GO's file has it. */
  taxon: number;
  /** The name of its GAF: keyed by the organism's own database where there is one, else by UniProt. */
  gaf: string;
  /** The same in releases before `GAFS_RENAMED`. */
  earlierGaf: string;
  /** Under NCBI's GENE_INFO folder. */
  geneInfo: string;
}

/** The first release with the names of geneontology/pipeline-from-goa, docs/annotations-mapping.md. */
export const GAFS_RENAMED = '2026-06-19';

const ROWS: [name: string, taxon: number, gaf: string, earlierGaf: string, geneInfo: string][] = [
  ['human', 9606, 'HUMAN-uniprot', 'goa_human', 'Mammalia/Homo_sapiens'],
  ['mouse', 10090, 'MOUSE-mod', 'mgi', 'Mammalia/Mus_musculus'],
  ['yeast', 559292, 'YEAST-mod', 'sgd', 'Fungi/Saccharomyces_cerevisiae'],
  ['rat', 10116, 'RAT-mod', 'rgd', 'Mammalia/Rattus_norvegicus'],
  ['zebrafish', 7955, 'DANRE-mod', 'zfin', 'Non-mammalian_vertebrates/Danio_rerio'],
  ['fly', 7227, 'DROME-mod', 'fb', 'Invertebrates/Drosophila_melanogaster'],
  ['worm', 6239, 'CAEEL-mod', 'wb', 'Invertebrates/Caenorhabditis_elegans'],
  ['arabidopsis', 3702, 'ARATH-mod', 'tair', 'Plants/Arabidopsis_thaliana'],
  ['pombe', 284812, 'SCHPO-mod', 'pombase', 'Fungi/All_Fungi'],
  ['ecoli', 83333, 'ECOLI-mod', 'ecocyc', 'Archaea_Bacteria/Escherichia_coli_str._K-12_substr._MG1655'],
  ['chicken', 9031, 'CHICK-uniprot', 'goa_chicken', 'Non-mammalian_vertebrates/Gallus_gallus'],
  ['cow', 9913, 'BOVIN-uniprot', 'goa_cow', 'Mammalia/Bos_taurus'],
  ['pig', 9823, 'PIG-uniprot', 'goa_pig', 'Mammalia/Sus_scrofa'],
  ['dog', 9615, 'CANLF-uniprot', 'goa_dog', 'Mammalia/Canis_familiaris'],
];

export const ORGANISMS = new Map<string, Organism>(
  ROWS.map(([name, taxon, gaf, earlierGaf, geneInfo]) => [name, { taxon, gaf, earlierGaf, geneInfo }]),
);
