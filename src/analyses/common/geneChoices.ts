// Genes that were chosen by some samples' labels will tell those labels apart even if the labels mean nothing.
import { requireInput } from '../../base/requireInput.js';
import { counted, quote } from '../../base/wording.js';
import type { MatrixPlan } from '../../catalog/matrix/MatrixPlan.js';
import type { MatrixInput } from '../../generated/graphql.js';
import { categoricalStrength } from '../../methods/statistics/association.js';
import { type Database, fromJson } from '../../store/Store.js';
import type { Groups } from '../groups/Groups.js';
import type { GeneChoice } from './GeneSetKind.js';
import { GENE_SET_KINDS } from './publicGeneSets.js';
import { findSetOrFirst } from './requestScores.js';
import { countMatches, SampleRecognizer } from './SampleRecognizer.js';

/** Cramér's V from which two labellings count as one. Below it, they share under a tenth of their variance. */
const RELATED = 0.3;

/** The choices behind the genes and the sets that a run was given. */
export async function choicesBehindRun(db: Database, runId: number): Promise<GeneChoice[]> {
  const { input } = await db.runRecord.findUniqueOrThrow({ where: { runId }, select: { input: true } });
  const { matrix, groups } = fromJson<{ matrix?: MatrixInput; groups?: { matrix: MatrixInput } }>(input);
  return choicesBehind(db, matrix ?? groups?.matrix);
}

/** The choices behind a matrix's `genesFrom`, and behind the sets that it scores. */
export async function choicesBehind(db: Database, matrix: MatrixInput | undefined): Promise<GeneChoice[]> {
  const choices = [
    ...(await choicesOfSet(db, matrix?.genesFrom)),
    ...(await choicesOfSet(db, matrix?.scores?.setsFrom)),
  ];
  return matrix?.scores ? choices.map((choice) => ({ ...choice, repeatable: null })) : choices;
}

/** The choice that made the gene set of this id, and those behind the genes that it was chosen from. */
async function choicesOfSet(db: Database, id: string | null | undefined): Promise<GeneChoice[]> {
  const set = id == null ? null : await findSetOrFirst(db, id);
  if (!set) return [];
  const { plan } = await db.runRecord.findUniqueOrThrow({ where: { runId: set.runId }, select: { plan: true } });
  const latest = GENE_SET_KINDS[set.type].choiceOf?.(set as never, plan as never);
  const earlier = (await choicesBehindRun(db, set.runId)).map((choice) => ({ ...choice, repeatable: null }));
  return latest ? [latest, ...earlier] : earlier;
}

/**
 * Whether a choice saw these groups, under this name or another. `matches` gives each column's index among the
 * choice's samples, or −1. Having had no part counts as a label too: genes chosen for A against B favour A against C.
 */
export function sawGroups(choice: GeneChoice, matches: readonly number[], groups: Groups): boolean {
  if (countMatches(matches) === 0) return false;
  const labels = matches.map((match) => choice.labelOf[match] ?? -1);
  return choice.attribute === groups.attribute || categoricalStrength(groups.groupOf, labels) >= RELATED;
}

export function describeChoice({ attribute }: GeneChoice, sampleCount: number): string {
  return `The genes of \`genesFrom\` were chosen by ${quote(attribute)} on ${counted(sampleCount, 'sample')} of these`;
}

/** A request deals with its own dataset's samples. Their copies in another show only in the values, which a worker reads. */
export async function refuseCopiedChoices(
  db: Database,
  runId: number,
  { matrix, groups }: { matrix: MatrixPlan; groups: Groups },
): Promise<void> {
  const recognizer = new SampleRecognizer(db);
  for (const choice of await choicesBehindRun(db, runId)) {
    if (await recognizer.haveSameData(matrix, choice)) continue;
    const matches = await recognizer.search(matrix, choice, choice.annotationSetId);
    requireInput(
      !sawGroups(choice, matches, groups),
      `${describeChoice(choice, countMatches(matches))}, imported as another dataset. The genes would tell the groups ` +
        'apart even by chance. Leave those samples out, or use all genes.',
    );
  }
}
