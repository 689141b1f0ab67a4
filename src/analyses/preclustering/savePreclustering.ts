import { groupBy, indexOfEach, pick } from '../../base/collections.js';
import type { TermGenes } from '../../catalog/genes/AnnotationIndex.js';
import type { Ledger } from '../../catalog/matrix/Ledger.js';
import type { MatrixRow } from '../../catalog/matrix/MatrixRow.js';
import type { PreclusteringCounts } from '../../generated/graphql.js';
import type { GeneClass } from '../../generated/prisma/client.js';
import { matrixFromRows } from '../../methods/DenseMatrix.js';
import { biplotPositions } from '../../methods/preclustering/biplotPositions.js';
import { profilePeaks } from '../../methods/preclustering/profilePeaks.js';
import type { ClassSplit } from '../../methods/preclustering/splitClass.js';
import type { SaveResult } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { saveRows } from '../common/geneSets.js';
import { type Accounting, saveLedger, saveSummary } from '../common/summaries.js';
import { firstComponents, type PcaSummary, scoresOf, summarizePca } from '../common/summarizePca.js';
import type { Chance } from './judgeSubclasses.js';
import { isBeyondChance, leadSubclasses, opposedSubclasses } from './leadSubclasses.js';
import type { PreclusteringPlan } from './PreclusteringPlan.js';
import { stateFindings } from './stateFindings.js';

export interface PreclusteringSummary {
  columns: string[];
  counts: PreclusteringCounts;
  randomClasses: number;
  split: PcaSummary | null;
  unsplit: PcaSummary | null;
  accounting: Accounting;
  emptyReason: string | null;
  /** Version 0.1.0 stored none. */
  findings?: string[];
}

interface Computed {
  plan: PreclusteringPlan;
  classes: (ClassSplit & { term: TermGenes })[];
  chance: Chance | null;
  rows: MatrixRow[];
  ledger: Ledger;
  unannotated: number;
}

type Point = Pick<GeneClass, 'icc' | 'meanProfile' | 'scores' | 'mahalanobis' | 'pointsToward'>;

/** The PCA of some mean profiles, and where each lies in it. */
function placeProfiles(
  items: Pick<ClassSplit, 'icc' | 'meanProfile'>[],
  columns: string[],
): { pca: PcaSummary | null; points: Point[] } {
  const profiles = items.map((item) => item.meanProfile);
  const pca = firstComponents(matrixFromRows(profiles, columns.length));
  const positions = pca && biplotPositions(pca);
  const points = items.map(({ icc, meanProfile }, index) => ({
    icc,
    meanProfile: [...meanProfile],
    scores: scoresOf(pca, index),
    mahalanobis: positions?.[index].mahalanobis ?? null,
    pointsToward: pick(columns, positions?.[index].towardColumns ?? []),
  }));
  return { pca: summarizePca(pca, columns), points };
}

function countClasses(classes: ClassSplit[]): PreclusteringCounts {
  const split = classes.filter(({ fit }) => fit && fit.components > 1);
  const unchanged = classes.length - split.length;
  const newSubclasses = split.reduce((sum, { subclasses }) => sum + subclasses.length, 0);
  return {
    classes: classes.length,
    unchanged,
    split: split.length,
    newSubclasses,
    subclasses: unchanged + newSubclasses,
  };
}

export function savePreclustering(
  runId: number,
  { plan, classes, chance, rows, ledger, unannotated }: Computed,
): SaveResult {
  const { columns, settings } = plan;
  const subclasses = classes.flatMap(({ term, subclasses }, classPosition) =>
    subclasses.map((subclass, index) => ({
      ...subclass,
      classPosition,
      number: index + 1,
      genes: pick(term.genes, subclass.genes),
    })),
  );
  const [unsplit, split] = [placeProfiles(classes, columns), placeProfiles(subclasses, columns)];
  const peaksOf = (profile: Float64Array): string[] => pick(columns, profilePeaks(profile, plan));
  const judged = subclasses.map((subclass, position) => ({
    ...subclass,
    mahalanobis: split.points[position].mahalanobis,
    chanceLog10P: chance?.subclasses[position]?.log10P ?? null,
    chanceAdjusted: chance?.subclasses[position]?.adjusted ?? null,
    peaks: peaksOf(subclass.meanProfile),
    troughs: peaksOf(subclass.meanProfile.map((value) => -value)),
  }));
  const { leaders, repeated } = leadSubclasses(judged);
  const variantsOf = groupBy(repeated.keys(), (variant) => repeated.get(variant));
  const opposed = opposedSubclasses(classes, judged).map((pair) => pick(judged, pair));
  const [placeOfLeader, placeOfOpposed] = [leaders, opposed.map(([{ classPosition }]) => classPosition)].map(
    indexOfEach,
  );
  const rankIn = (places: Map<number, number>, position: number): number | null =>
    places.has(position) ? places.get(position)! + 1 : null;
  const classRows = classes.map(({ term, fit, reason, leftOver }, position) => ({
    runId,
    position,
    termId: term.id,
    geneCount: term.genes.length,
    reason,
    model: fit?.model ?? null,
    components: fit?.components ?? null,
    bic: fit?.bic ?? null,
    leftOverSet: subclasses.length + position,
    leftOverCount: leftOver.length,
    opposites: opposed[placeOfOpposed.get(position) ?? -1]?.map(({ number }) => number) ?? [],
    oppositeRank: rankIn(placeOfOpposed, position),
    ...unsplit.points[position],
  }));
  const subclassRows = judged.map(({ genes, ...subclass }, position) => ({
    runId,
    position,
    ...subclass,
    geneCount: genes.length,
    rank: rankIn(placeOfLeader, position),
    repeats: repeated.get(position) ?? null,
    ...split.points[position],
  }));
  const sets = [
    ...subclasses.map(({ genes }) => genes),
    ...classes.map(({ term, leftOver }) => pick(term.genes, leftOver)),
  ];
  const size = settings.maxGenes ? `from ${settings.minGenes} to ${settings.maxGenes}` : settings.minGenes;
  const counts = {
    ...countClasses(classes),
    beyondChance: chance && judged.filter(isBeyondChance).length,
    distinct: chance && leaders.length,
    opposed: opposed.length,
  };

  return async (db) => {
    await saveRows(db, runId, rows, sets);
    await insertRows(db, 'GeneClass', classRows);
    await insertRows(db, 'Subclass', subclassRows);
    await saveSummary<PreclusteringSummary>(db, runId, {
      columns,
      counts,
      randomClasses: chance?.randomClasses ?? 0,
      split: split.pca,
      unsplit: unsplit.pca,
      accounting: await saveLedger(db, runId, ledger, unannotated),
      findings: await stateFindings(db, {
        plan,
        counts,
        rows,
        classes,
        opposed,
        leaders: leaders.map((leader) => ({ ...judged[leader], variants: pick(judged, variantsOf.get(leader) ?? []) })),
      }),
      emptyReason: classes.length > 0 ? null : `No term of this aspect has ${size} genes of the matrix.`,
    });
  };
}
