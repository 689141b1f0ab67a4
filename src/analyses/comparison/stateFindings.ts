import { counted, inDigits } from '../../base/wording.js';
import type { Database } from '../../store/Store.js';
import { nameLeadingTerms } from '../enrichment/stateFindings.js';
import type { ComparedGene, ComparedTerm } from './combineContrasts.js';

/** What the contrasts find together. `terms` are GO's, by their combined p. */
export async function stateFindings(
  db: Database,
  {
    terms,
    genes,
    independentStudyCount,
  }: { terms: ComparedTerm[]; genes: ComparedGene[]; independentStudyCount: number },
): Promise<string[]> {
  const name = (found: ComparedTerm[]): Promise<string> =>
    nameLeadingTerms(
      db,
      found.map(({ termId, mostAnnotated }) => ({ termId, annotatedCount: mostAnnotated })),
    );
  const shifted = terms.filter((term) => term.shifted).sort((a, b) => a.competitiveLog10P! - b.competitiveLog10P!);
  const sentences: string[] = [];
  for (const [up, verbs] of [
    [true, ['rises', 'rise']],
    [false, ['falls', 'fall']],
  ] as const) {
    const found = shifted.filter(({ shiftUp }) => shiftUp === up);
    if (found.length > 0)
      sentences.push(
        `Over all contrasts, ${counted(found.length, `term ${verbs[0]}`, `terms ${verbs[1]}`)}, led by ${await name(found)}.`,
      );
  }
  if (shifted.length === 0 && terms.some((term) => term.shifted !== null)) {
    sentences.push('No term rises or falls over all contrasts together, though one may in some of them.');
  }
  if (independentStudyCount < 2) return sentences;
  if (shifted.length > 0) {
    const [again, resting] = [
      shifted.filter((term) => term.shiftReplicated),
      shifted.filter((term) => term.shiftRestsOnStudy !== null),
    ];
    sentences.push(
      `Of those shifts, ${inDigits(again.length)} replicate in two independent studies, and ${inDigits(resting.length)} would be lost without one study.`,
    );
  }
  const replicated = terms.filter((term) => term.replicated);
  return [
    ...sentences,
    replicated.length > 0
      ? `The enrichment of ${counted(replicated.length, 'term')} replicates, led by ${await name(replicated)}.`
      : 'The enrichment of no term replicates.',
    ...(genes.length > 0
      ? [`${counted(genes.filter((gene) => gene.replicated).length, 'gene replicates', 'genes replicate')}.`]
      : []),
  ];
}
