import { counted, inProse } from '../../base/wording.js';
import type { AspectSummary, EnrichmentSettings } from '../../generated/graphql.js';
import type { TermTest } from '../../generated/prisma/client.js';
import { rises } from '../../methods/shifts/testShifts.js';
import type { Database } from '../../store/Store.js';
import type { ShiftColumns } from './shiftTerms.js';

const NAMED_TERMS = 3;
/** Larger terms, such as "metabolic process", say little of what happened. */
const LARGEST_NAMED = 500;

type Test = Omit<TermTest, 'rows'>;

/** Null without the self-contained test, which a significant shift needs. */
export function countShifts(tests: readonly ShiftColumns[]): Pick<AspectSummary, 'risingTerms' | 'fallingTerms'> {
  if (tests.every(({ shifted }) => shifted === null)) return { risingTerms: null, fallingTerms: null };
  const shifted = tests.filter((test) => test.shifted);
  const risingTerms = shifted.filter(rises).length;
  return { risingTerms, fallingTerms: shifted.length - risingTerms };
}

/** The first few that are not too large, processes before the other aspects. */
export async function nameLeadingTerms(
  db: Database,
  tests: readonly { termId: number | null; annotatedCount: number }[],
): Promise<string> {
  const specific = tests.filter(({ annotatedCount }) => annotatedCount <= LARGEST_NAMED);
  const ids = (specific.length > 0 ? specific : tests).slice(0, 10 * NAMED_TERMS).map(({ termId }) => termId!);
  const terms = await db.term.findMany({ where: { id: { in: ids } }, select: { id: true, name: true, aspect: true } });
  const rankOf = ({ id, aspect }: (typeof terms)[number]): number =>
    ids.indexOf(id) + (aspect === 'BIOLOGICAL_PROCESS' ? 0 : ids.length);
  return inProse(
    terms
      .sort((a, b) => rankOf(a) - rankOf(b))
      .slice(0, NAMED_TERMS)
      .map(({ name }) => `"${name}"`),
  );
}

async function stateShifts(db: Database, terms: Test[], effect: string | null): Promise<string[]> {
  const sentences: string[] = [];
  for (const [up, verbs] of [
    [true, ['rises', 'rise']],
    [false, ['falls', 'fall']],
  ] as const) {
    const found = terms.filter((test) => test.shifted && rises(test) === up);
    if (found.length === 0) continue;
    const leaders = found
      .filter((test) => test.shiftRepresentative === test.termId)
      .sort((a, b) => Math.abs(b.competitiveZ!) - Math.abs(a.competitiveZ!));
    const scope = effect && sentences.length === 0 ? ` (${effect})` : '';
    sentences.push(
      `${counted(found.length, `term ${verbs[0]}`, `terms ${verbs[1]}`)}${scope}, led by ${await nameLeadingTerms(db, leaders)}.`,
    );
  }
  return sentences;
}

/** What an enrichment found, by whichever test found it. `tests` come by Fisher's p. */
export async function stateFindings(
  db: Database,
  tests: readonly Test[],
  { settings, effect }: { settings: EnrichmentSettings; effect: string | null },
): Promise<string[]> {
  const terms = tests.filter(({ termId }) => termId !== null);
  const retained = terms.filter((test) => test.retained);
  const [hasShifts, hasBothTests] = [
    terms.some((test) => test.competitiveZ !== null),
    terms.some((test) => test.shifted !== null),
  ];
  const shifts = await stateShifts(db, terms, effect);
  const leaders = retained.filter((test) => test.representative === test.termId);
  const enriched =
    retained.length > 0 &&
    `${counted(retained.length, 'term is', 'terms are')} enriched among the selected genes, led by ${await nameLeadingTerms(db, leaders)}.`;
  const sets = tests.filter(({ setId }) => setId !== null);
  const [retainedSets, shiftedSets] = [
    sets.filter((test) => test.retained).length,
    sets.filter((test) => test.shifted).length,
  ];
  const hints = terms.filter((test) => (test.competitiveAdjusted ?? 1) < settings.termThreshold).length;
  return [
    ...shifts,
    enriched || 'No term is enriched among the selected genes.',
    hasBothTests && shifts.length === 0 && 'No term rises or falls as a whole.',
    retainedSets + shiftedSets > 0 &&
      `Of the collections' sets, ${hasBothTests ? `${shiftedSets} rise or fall and ` : ''}${retainedSets} ${retainedSets === 1 ? 'is' : 'are'} enriched.`,
    hasBothTests &&
      shifts.length + retained.length > 0 &&
      'A term rises or falls when all its genes move together, however little; it is enriched when it holds many of the genes that are significant by themselves.',
    hasShifts &&
      !hasBothTests &&
      hints > 0 &&
      `${counted(hints, 'term moves', 'terms move')} against the other genes, which is only a hint: without samples, genes that are merely correlated look the same.`,
  ].filter((sentence) => sentence !== false);
}
