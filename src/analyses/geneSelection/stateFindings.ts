import { groupBy, sum } from '../../base/collections.js';
import { counted, inProse, joined, quote } from '../../base/wording.js';
import type { PanelSize } from '../../generated/graphql.js';
import type { Classification, GenePanel, PanelGene } from '../../generated/prisma/client.js';
import { type Database, fromJson } from '../../store/Store.js';
import { ALL_GENES, PANEL, UNION } from './combineAspects.js';
import type { GeneSelectionPlan } from './GeneSelectionPlan.js';

const NAMED = { classes: 6, genes: 3, terms: 3 };

type NamedGene = PanelGene & { symbol: string; term: string };

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Whether the whole interval of its accuracy lies above that of always naming the commonest class. */
const beatsGuessing = ({ accuracyLower, majorityRate }: Classification): boolean => accuracyLower > majorityRate;

function stateAccuracy({ groups }: GeneSelectionPlan, panel: Classification, union: Classification): string[] {
  const {
    geneCount,
    accuracy,
    accuracyLower,
    accuracyUpper,
    majorityRate,
    emptyFolds,
    randomAccuracies: random,
  } = panel;
  const others = [
    `the union of ${counted(union.geneCount, 'gene')} gets ${percent(union.accuracy)}`,
    ...(random.length > 0 ? [`random panels get ${percent(sum(random) / random.length)}`] : []),
    `always naming the commonest class gets ${percent(majorityRate)}`,
  ];
  return [
    `A panel of ${counted(geneCount, 'gene')} gets ${quote(groups.attribute)} right in ${percent(accuracy)} of samples that ` +
      `had no part in choosing it (95% interval ${percent(accuracyLower)} to ${percent(accuracyUpper)}).`,
    `In the same samples, ${inProse(others)}.`,
    ...(emptyFolds > 0
      ? [`That includes ${counted(emptyFolds, 'fold')} in which no gene was selected, and which could only guess.`]
      : []),
  ];
}

function stateGenes(genes: NamedGene[]): string[] {
  const symbols = (some: NamedGene[]): string =>
    joined(
      some.map(({ symbol }) => symbol),
      NAMED.genes,
    );
  const byClass = [...groupBy(genes, ({ highestIn }) => highestIn)].slice(0, NAMED.classes);
  const byTerm = [...groupBy(genes, ({ term }) => term)].sort(([, first], [, second]) => second.length - first.length);
  const steady = genes.filter(({ foldShare }) => foldShare >= 0.5).length;
  const replaceable = genes.filter(({ substitutes }) => substitutes.length > 0).length;
  return [
    `Its genes are highest in ${inProse(byClass.map(([name, some]) => `${quote(name)} (${symbols(some)})`))}.`,
    `They stand for terms such as ${inProse(byTerm.slice(0, NAMED.terms).map(([term, some]) => `"${term}" (${symbols(some)})`))}.`,
    `At least half of the folds chose ${steady || 'none'} of them, and the union has near substitutes for ${replaceable || 'none'}.`,
  ];
}

function stateShortfall({ maxPanelGenes }: GeneSelectionPlan, { curve, targetAccuracy }: GenePanel): string[] {
  if (fromJson<PanelSize[]>(curve).some(({ trainingAccuracy }) => trainingAccuracy >= targetAccuracy)) return [];
  return [
    `Within the training samples, no panel of up to ${counted(maxPanelGenes, 'gene')} came within a standard error of the ` +
      'union; `maxPanelGenes` allows larger ones.',
  ];
}

/** What a selection found, from its stored forests and panel. Genes are named only if they classify better than guessing. */
export async function stateFindings(db: Database, runId: number, plan: GeneSelectionPlan): Promise<string[]> {
  const forests = new Map(
    (await db.classification.findMany({ where: { runId } })).map((forest) => [forest.position, forest]),
  );
  const panel = await db.genePanel.findFirst({ where: { runId } });
  if (!panel) {
    const all = forests.get(ALL_GENES);
    const baseline =
      all &&
      `All genes together get ${quote(plan.groups.attribute)} right in ${percent(all.accuracy)} of unseen samples, ` +
        `which is ${beatsGuessing(all) ? '' : 'not clearly '}better than always naming the commonest class (${percent(all.majorityRate)}).`;
    return ['No selected gene lies in a retained term, so there is no panel.', ...(baseline ? [baseline] : [])];
  }
  const scores = forests.get(PANEL)!;
  const accuracy = stateAccuracy(plan, scores, forests.get(UNION)!);
  if (!beatsGuessing(scores))
    return [...accuracy, 'The panel is thus not clearly better than guessing, so do not rely on its genes.'];
  const genes = await db.$queryRaw<NamedGene[]>`
    SELECT t.*, g.symbol, term.name AS term
    FROM "PanelGene" t JOIN "ResultRow" r USING ("runId", position) JOIN "Gene" g ON g.id = r."geneId"
    JOIN "Term" term ON term.id = t."termIds"[1]
    WHERE t."runId" = ${runId} ORDER BY t.rank`;
  return [...accuracy, ...stateGenes(genes), ...stateShortfall(plan, panel)];
}
