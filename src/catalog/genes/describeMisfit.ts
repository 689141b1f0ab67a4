import { OntomicsError } from '../../base/OntomicsError.js';
import { counted, listed } from '../../base/wording.js';
import type { AnnotationSet } from '../../generated/prisma/client.js';
import type { ResolvedName } from './resolveGenes.js';
import { HUMAN } from './rodentNames.js';

/** The dataset whose rows the names are; null for a list. */
export type NameSource = { name: string; hasProbeMap: boolean } | null;

const LEAST_MAPPED_SHARE = 0.1;
/** A short list is often typed, in any case; a matrix has its program's spelling. */
const FEWEST_TO_TELL_CASE = { list: 10, dataset: 3 };
const RODENTS = [10090, 10116];
/** Families of human symbols that mouse and rat name otherwise. */
const HUMAN_ONLY = /^(C[\dXY]+orf\d+|ZNF\d+|HLA-\w+|LINC\d+)$/;
const MEASUREMENT = /^-?\d+(\.\d*[1-9]\d*|(\.\d+)?e-\d+)$/i;
export const TRANSCRIPT = /^(ENS[A-Z]*T\d{6}|[NX][MR]_\d+)/i;

function likelyCause(examples: string[], source: NameSource): string {
  const mostLookLike = (pattern: RegExp): boolean =>
    examples.filter((example) => pattern.test(example)).length * 2 > examples.length;
  if (mostLookLike(TRANSCRIPT)) {
    return 'They look like transcripts; sum them to genes first, for example with tximport.';
  }
  if (mostLookLike(/^ENS/i)) {
    return 'They look like Ensembl genes of another organism, or else the annotations were imported without gene_info.';
  }
  if (source?.hasProbeMap && mostLookLike(/^\d{1,6}$/)) {
    return 'They look like row numbers; import the dataset with a probe map, or name its genes with --label-column.';
  }
  if (mostLookLike(/_[as]t$|^ILMN_|^A_\d+_P|^\d{7,8}$/i) && !source?.hasProbeMap) {
    return 'They look like array probes; import the dataset with a probe map.';
  }
  if (source && mostLookLike(/^(GSM|[SED]RR)\d+$|^TCGA-|^[ACGT]{12}/)) {
    return 'They look like samples; import the dataset with --samples-in-rows.';
  }
  if (source && mostLookLike(/^row\d+$/)) return 'The matrix has no row labels; import it with a column of genes.';
  return 'They may be of another organism, or the annotations may have been imported without gene_info.';
}

/** Most human and rodent orthologues share a symbol but for its case. Returns the names that match only in the other's. */
function inForeignCase(taxon: number, names: readonly ResolvedName[]): string[] {
  const isInCapitals = ({ identifier, gene, carried }: ResolvedName): boolean =>
    !carried && identifier !== gene?.symbol && identifier === gene?.symbol.toUpperCase();
  return names
    .filter((name) => (RODENTS.includes(taxon) ? isInCapitals(name) : name.isRodent))
    .map(({ identifier }) => identifier);
}

/** Why these names are not the annotation set's genes, with examples and the likely cause; null if they are. */
export function describeMisfit(
  { name, taxon, geneCount }: AnnotationSet,
  names: readonly ResolvedName[],
  source: NameSource,
): string | null {
  const unmapped = names.filter(({ gene }) => !gene).map(({ identifier, label }) => identifier || label);
  const mapped = names.length - unmapped.length;
  const all = source ? `${counted(names.length, 'row')} of "${source.name}"` : counted(names.length, 'name');
  const measurements = source ? [] : unmapped.filter((label) => MEASUREMENT.test(label));
  if (measurements.length >= Math.max(3, 0.2 * names.length)) {
    return (
      `The list has numbers among its genes, such as ${listed(measurements, 3)}, so it looks like a table of results. ` +
      'Give such a table as scores, or list only the genes that you have selected.'
    );
  }
  const foreign = inForeignCase(taxon, names);
  const finding =
    `Of ${all}, ${foreign.length.toLocaleString('en-US')} match symbols of "${name}" (taxon ${taxon}) ` +
    `only in another letter case: ${listed(foreign, 5)}.`;
  if (taxon === HUMAN && foreign.length > mapped) {
    return `${finding} They look like mouse or rat genes. Use that organism's annotations or a table of orthologues; if human genes are meant, write the symbols in capitals.`;
  }
  // Few is under a tenth of the names, unless those are most of a small annotation set.
  if (mapped < LEAST_MAPPED_SHARE * names.length && mapped < geneCount / 2) {
    return (
      `Only ${mapped} of ${all} resolve to genes of "${name}" (taxon ${taxon}). ` +
      `Unknown are ${listed(unmapped, 5)}. ${likelyCause(unmapped, source)}`
    );
  }
  if (
    taxon === HUMAN ||
    foreign.length < FEWEST_TO_TELL_CASE[source ? 'dataset' : 'list'] ||
    foreign.length * 2 <= mapped
  )
    return null;
  // Rodent symbols are often put in capitals for other tools, so capitals alone prove nothing.
  const human = unmapped.filter((identifier) => HUMAN_ONLY.test(identifier));
  if (human.length < Math.max(2, 0.005 * names.length)) return null;
  return `${finding} They look like human genes, as do the unknown ${listed(human, 3)}. Use human annotations.`;
}

export function refuseMisfit(annotationSet: AnnotationSet, names: readonly ResolvedName[], source: NameSource): void {
  const misfit = describeMisfit(annotationSet, names, source);
  if (misfit) throw new OntomicsError('UNMAPPED_GENES', misfit);
}

/** Whether a sample of the names is so far from a misfit that the rest need not be looked at. */
export function plainlyFit({ taxon }: AnnotationSet, sample: readonly ResolvedName[]): boolean {
  const mapped = sample.filter(({ gene }) => gene).length;
  return mapped > 2 * LEAST_MAPPED_SHARE * sample.length && inForeignCase(taxon, sample).length * 4 < mapped;
}
