import { groupBy, indexes } from '../../base/collections.js';
import { counted, joined, listed } from '../../base/wording.js';
import { areReversed } from './alignLevels.js';
import { type ContrastPair, isDependent } from './comparePairs.js';
import type { LoadedContrast } from './loadContrast.js';

function namesOf(contrasts: readonly LoadedContrast[]): string {
  return joined(contrasts.map(({ name }) => name));
}

/** What a reader must know about the contrasts to judge their comparison. */
export function noteContrasts(
  contrasts: readonly LoadedContrast[],
  pairs: readonly ContrastPair[],
  studyOf: readonly number[],
): string[] {
  const dependent = [...groupBy(pairs.filter(isDependent), ({ first }) => studyOf[first])].map(([study, ofStudy]) => {
    const members = indexes(contrasts.length).flatMap((index) => (studyOf[index] === study ? contrasts[index] : []));
    const samples = Math.max(...ofStudy.map((pair) => pair.sharedSampleCount));
    const subjects = Math.max(...ofStudy.map((pair) => pair.sharedSubjectCount));
    const shared = samples > 0 ? counted(samples, 'sample') : counted(subjects, 'subject');
    return (
      `These share ${ofStudy.length > 1 ? 'up to ' : ''}${shared}, so they count as one study and cannot replicate each ` +
      `other: ${namesOf(members)}.`
    );
  });
  const reversed = contrasts.flatMap((later, index) => {
    const earlier = contrasts.slice(0, index).find(({ levels }) => areReversed(levels, later.levels));
    if (!earlier) return [];
    return (
      `Levels correspond by position, and ${earlier.name} has ${listed(earlier.levels)} where ${later.name} has ` +
      `${listed(later.levels)}. If that is not meant, give the reference first in both.`
    );
  });
  const unsigned = contrasts.filter(({ isSigned }) => !isSigned);
  const imported = contrasts.filter(({ datasetId }) => datasetId === null);
  const empty = contrasts.filter(({ selectedCount }) => selectedCount === 0);
  return [
    ...dependent,
    ...reversed,
    unsigned.length > 0 &&
      `Only one fold change for each gene gives a signed effect, so genes and shifts leave out ${namesOf(unsigned)}.`,
    imported.length > 0 &&
      `Imported results have no samples. Each counts as an independent study, whatever it was made from, and its fold changes are taken to run the same way as the others': ${namesOf(imported)}.`,
    empty.length > 0 &&
      `No gene was selected in ${namesOf(empty)}, which therefore ${empty.length > 1 ? 'support' : 'supports'} no term's enrichment. Shifts still count.`,
  ].filter((note) => note !== false);
}
