import { basename } from 'node:path/posix';
import { OntomicsError } from '../../base/OntomicsError.js';
import type { Downloader } from './Downloader.js';
import type { Fetcher, Wanted } from './Fetcher.js';
import { GAFS_RENAMED, ORGANISMS } from './organisms.js';

export const RELEASE_DATE = /^\d{4}-\d\d-\d\d$/;
const CURRENT_DATE = 'https://current.geneontology.org/metadata/date.txt';
const RELEASES = 'https://release.geneontology.org';
const NCBI_GENES = 'https://ftp.ncbi.nlm.nih.gov/gene/DATA';
const ORTHOLOGUES = 'gene_orthologs.gz';

export interface GoOptions {
  release?: string;
  name?: string;
}

/** Only the date is taken from "current". Files come from the dated folder, so they are all of one release. */
async function currentRelease(downloader: Downloader): Promise<string> {
  const date = (await downloader.text(CURRENT_DATE))?.trim();
  if (date && RELEASE_DATE.test(date)) return date;
  const problem = `${CURRENT_DATE} does not give the date of the current GO release.`;
  throw new OntomicsError('NOT_FOUND', `${problem} Choose one from ${RELEASES} with --release.`);
}

const oboName = (release: string): string => `go-basic-${release}.obo`;

function downloadObo(downloader: Downloader, release: string): Promise<string> {
  const url = `${RELEASES}/${release}/ontology/go-basic.obo`;
  return downloader.requiredFile(url, oboName(release), `GO has no release of ${release}`);
}

export async function fetchOntology(fetcher: Fetcher, options: GoOptions): Promise<void> {
  const release = options.release ?? (await currentRelease(fetcher.downloader));
  const name = options.name ?? `go-${release}`;
  const ontology: Wanted = { kind: 'Ontology', name, proof: options.name && oboName(release) };
  if (!(await fetcher.lacks(ontology))) return;
  await fetcher.import(ontology, { paths: { file: await downloadObo(fetcher.downloader, release) } });
}

function downloadGeneInfo(downloader: Downloader, organism: string): Promise<string> {
  const { geneInfo } = ORGANISMS.get(organism)!;
  const name = `${basename(geneInfo)}.gene_info.gz`;
  return downloader.requiredFile(
    `${NCBI_GENES}/GENE_INFO/${geneInfo}.gene_info.gz`,
    name,
    `NCBI has no gene_info for ${organism}`,
  );
}

/** NCBI's orthologues of an organism's genes, to carry its data to any other. */
export async function fetchOrthologues(fetcher: Fetcher, organism: string, options: GoOptions): Promise<void> {
  const { downloader } = fetcher;
  const wanted: Wanted = { kind: 'Orthologues', name: options.name ?? organism, proof: ORTHOLOGUES };
  if (!(await fetcher.lacks(wanted))) return;
  const genes = await downloadGeneInfo(downloader, organism);
  const file = await downloader.requiredFile(
    `${NCBI_GENES}/${ORTHOLOGUES}`,
    ORTHOLOGUES,
    'NCBI has no table of orthologues',
  );
  await fetcher.import(wanted, { paths: { file, genes }, options: { taxon: ORGANISMS.get(organism)!.taxon } });
}

/** An organism's annotations and genes, with their GO release. Nothing is imported until all files have come. */
export async function fetchOrganism(fetcher: Fetcher, organism: string, options: GoOptions): Promise<void> {
  const { downloader } = fetcher;
  const { taxon, gaf, earlierGaf } = ORGANISMS.get(organism)!;
  const release = options.release ?? (await currentRelease(downloader));
  const gafPath = release < GAFS_RENAMED ? earlierGaf : `gaf/${gaf}`;
  const gafName = `${basename(gafPath)}-${release}.gaf.gz`;
  const name = options.name ?? `${organism}-${release}`;
  const annotations: Wanted = { kind: 'Annotations', name, proof: options.name && gafName };
  if (!(await fetcher.lacks(annotations))) return;

  const ontology: Wanted = { kind: 'Ontology', name: `go-${release}` };
  const obo = (await fetcher.lacks(ontology)) && (await downloadObo(downloader, release));
  const file = await downloader.requiredFile(
    `${RELEASES}/${release}/annotations/${gafPath}.gaf.gz`,
    gafName,
    `The GO release of ${release} has no annotations for ${organism}`,
  );
  const genes = await downloadGeneInfo(downloader, organism);
  if (obo) await fetcher.import(ontology, { paths: { file: obo } });
  await fetcher.import(annotations, { paths: { file, genes }, options: { ontology: ontology.name, taxon } });
}
