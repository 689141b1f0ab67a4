import { counted, listed } from '../../base/wording.js';
import { FormatError } from '../FormatError.js';
import type { InputFile } from '../InputFile.js';
import { simplify } from '../table/headings.js';

const GENES = 'Gene Expression';

/**
 * The genes among the features of a 10x matrix, by identifier. Antibody and guide counts are far larger than those of
 * genes and would swamp the library size. `rowOfFeature` is -1 for a feature that is left out.
 */
export function chooseFeatures(
  file: InputFile,
  { ids, symbols, types }: { ids: string[]; symbols: string[]; types: string[] },
): { labels: string[]; rowOfFeature: number[]; notes: string[] } {
  const notes: string[] = [];
  const hasPlaceholders = new Set(ids).size * 2 <= new Set(symbols).size;
  if (hasPlaceholders) notes.push("The features' identifiers repeat, so the rows are labelled by their symbols.");
  const isGene = (type: string): boolean => simplify(type) === simplify(GENES);
  const hasTypes = types.some((type) => isGene(type) || /Capture$|^Peaks$/i.test(type));
  const labels: string[] = [];
  const rowOfFeature = (hasPlaceholders ? symbols : ids).map((label, feature) =>
    hasTypes && !isGene(types[feature]) ? -1 : labels.push(label || `row${feature + 1}`) - 1,
  );
  if (labels.length === 0) throw new FormatError(file, `No feature is of the type "${GENES}".`);
  if (labels.length < ids.length) {
    const others = [...new Set(types)].filter((type) => !isGene(type));
    notes.push(`Skipped ${counted(ids.length - labels.length, 'feature')} other than genes: ${listed(others)}.`);
  }
  return { labels, rowOfFeature, notes };
}
