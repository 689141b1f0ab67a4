import { counted, listed } from '../../base/wording.js';
import type { InputFile } from '../InputFile.js';
import { NoMatchingSamplesError } from '../NoMatchingSamplesError.js';
import type { SampleSheet } from '../readSampleSheet.js';
import { areDistinct, matchCount, matchNames } from '../samples/matchNames.js';
import { readSeriesHeader } from './readSeriesHeader.js';

/**
 * The samples of a GEO series, matched to those of another matrix by accession, title or description. `nameLists` are
 * that matrix's sample names and their aliases.
 */
export async function readSeriesAsSheet(file: InputFile, nameLists: string[][]): Promise<SampleSheet> {
  const { samples, aliases, attributes, accession, title, notes } = await readSeriesHeader(file);
  const [sampleNames] = nameLists;
  const [best] = [samples, ...aliases]
    .filter(areDistinct)
    .flatMap((entries) => nameLists.map((names) => ({ entries, matches: matchNames(names, entries) })))
    .sort((first, second) => matchCount(second.matches) - matchCount(first.matches));
  if (!best || matchCount(best.matches) === 0) throw new NoMatchingSamplesError(file, samples, sampleNames);
  const { entries, matches } = best;
  const columns = entries === samples ? attributes : [{ name: 'accession', values: samples }, ...attributes];
  if (entries !== samples) {
    const matched = counted(matchCount(matches), 'sample');
    notes.push(`Matched ${matched} to the series by title or description, such as ${listed(entries, 1)}.`);
  }
  const used = new Set(matches);
  return {
    attributes: columns.map(({ name, values }) => ({ name, values: matches.map((row) => values[row] ?? null) })),
    unmatchedSamples: sampleNames.filter((_, sample) => matches[sample] < 0),
    unusedEntries: samples.filter((_, row) => !used.has(row)),
    notes,
    study: title ? { accession, title } : undefined,
  };
}
