import { counted, joined } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';

/** NCBI taxa. GO and NCBI file some organisms now under the species and now under its reference strain. */
const ORGANISMS: [name: string, ...taxa: number[]][] = [
  ['human', 9606],
  ['mouse', 10090],
  ['rat', 10116],
  ['zebrafish', 7955],
  ['D. melanogaster', 7227],
  ['C. elegans', 6239],
  ['A. thaliana', 3702],
  ['S. cerevisiae', 4932, 559292],
  ['S. pombe', 4896, 284812],
  ['C. albicans', 5476, 237561],
  ['D. discoideum', 44689, 352472],
  ['P. falciparum', 5833, 36329],
  ['E. coli K-12', 83333, 511145],
];

function organismOf(taxon: number): { name?: string; taxa: number[] } {
  const [name, ...taxa] = ORGANISMS.find((organism) => organism.includes(taxon)) ?? [undefined, taxon];
  return { name, taxa };
}

/** Keeps the lines of one organism, the chosen one or else the file's only one, and counts the lines of every taxon. */
export class TaxonFilter {
  private readonly lineCounts = new Map<number, number>();
  private kept: number[] | undefined;
  private isMixed = false;

  constructor(
    private readonly file: InputFile,
    private readonly chosen: number | undefined,
  ) {
    if (chosen !== undefined) this.kept = organismOf(chosen).taxa;
  }

  keeps(taxon: number): boolean {
    this.lineCounts.set(taxon, (this.lineCounts.get(taxon) ?? 0) + 1);
    this.kept ??= organismOf(taxon).taxa;
    const isKept = this.kept.includes(taxon);
    // The file will be refused, so nothing more is worth keeping.
    if (!isKept && this.chosen === undefined) this.isMixed = true;
    return isKept && !this.isMixed;
  }

  /** The taxon that was read, once every line has been seen. */
  conclude(): { taxon: number; notes: string[] } {
    const present = [...this.lineCounts].sort((a, b) => b[1] - a[1]).map(([taxon]) => taxon);
    if (present.length === 0) {
      throw new FormatError(this.file, 'The file has only comments or a header. Check that it was not cut short.');
    }
    if (this.isMixed) {
      throw new FormatError(this.file, `The file covers several organisms. Choose a taxon: ${this.describe(present)}.`);
    }
    const kept = present.filter((taxon) => this.kept!.includes(taxon));
    const others = present.filter((taxon) => !kept.includes(taxon));
    if (kept.length === 0) {
      throw new FormatError(
        this.file,
        `The file has nothing for taxon ${this.chosen}. Give that organism's file, or choose a taxon that is present: ${this.describe(present)}.`,
      );
    }
    const taxon = this.chosen ?? kept[0];
    const related = kept.filter((other) => other !== taxon);
    const notes: string[] = [];
    if (related.length > 0) notes.push(`Read taxon ${this.describe(related)} as the same organism as taxon ${taxon}.`);
    if (others.length > 0)
      notes.push(`Skipped ${counted(others.length, 'other taxon', 'other taxa')}: ${this.describe(others)}.`);
    return { taxon, notes };
  }

  /** Well-known organisms first, since a file of all species has thousands. */
  private describe(taxa: number[]): string {
    const isKnown = (taxon: number): number => Number(organismOf(taxon).name !== undefined);
    const phrases = taxa
      .toSorted((a, b) => isKnown(b) - isKnown(a))
      .map((taxon) => {
        const { name } = organismOf(taxon);
        return `${taxon} (${name ? `${name}, ` : ''}${counted(this.lineCounts.get(taxon)!, 'line')})`;
      });
    return joined(phrases, 15);
  }
}
