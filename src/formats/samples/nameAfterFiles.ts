import { areDistinct } from './matchNames.js';

/** What programs add to a sample's name in the name of its file. */
const ENDING =
  /([._-]?(Aligned\.\w+\.out|Aligned\.out|ReadsPerGene\.out)|[._-](rna_seq|(augmented_)?star_gene_counts|htseq([._-]?counts?)?|featureCounts|(gene_?|raw_?)?counts?|genes\.results|quant\.genes|sorted|markdup|FPKM(-UQ)?)|\.(gz|txt|tsv|csv|tab|out|sf|xlsx|bam|sam|cram))$/i;

function stemOf(fileName: string): string {
  let stem = fileName;
  while (ENDING.test(stem)) stem = stem.replace(ENDING, '');
  return stem;
}

/**
 * Names for samples that have a file each: the files' names without their endings, else their folders', else their
 * paths. The aliases are all the ways in which a sheet may refer to the files.
 */
export function nameAfterFiles(paths: readonly string[]): { sampleNames: string[]; aliases: string[][] } {
  const parts = paths.map((path) => path.split(/[/\\]/));
  const fileNames = parts.map((names) => names.at(-1)!);
  const folders = parts.map((names) => names.at(-2) ?? '');
  const [sampleNames = [...paths], ...aliases] = [
    fileNames.map(stemOf),
    folders,
    fileNames,
    [...paths],
    fileNames.map((name) => name.replace(/\.gz$/, '')),
    fileNames.map((name) => name.replace(/\.gz$/, '').replace(/\.\w+$/, '')),
    fileNames.map((name) => /^(GSM|[SED]RR)\d+/.exec(name)?.[0] ?? ''),
  ].filter(areDistinct);
  return { sampleNames, aliases };
}
