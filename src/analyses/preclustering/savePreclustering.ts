import { pick } from '../../base/collections.js';
import type { TermGenes } from '../../catalog/genes/AnnotationIndex.js';
import type { Ledger } from '../../catalog/matrix/Ledger.js';
import type { PreclusteringCounts } from '../../generated/graphql.js';
import type { GeneClass } from '../../generated/prisma/client.js';
import { matrixFromRows } from '../../methods/DenseMatrix.js';
import { biplotPositions } from '../../methods/preclustering/biplotPositions.js';
import type { ClassSplit } from '../../methods/preclustering/splitClass.js';
import type { SaveResult } from '../../runs/Analysis.js';
import { insertRows } from '../../store/insertRows.js';
import { saveRows, type StorableRow } from '../common/geneSets.js';
import { type Accounting, saveLedger, saveSummary } from '../common/summaries.js';
import { firstComponents, type PcaSummary, scoresOf, summarizePca } from '../common/summarizePca.js';
import type { Chance } from './judgeSubclasses.js';
import type { PreclusteringPlan } from './PreclusteringPlan.js';

export interface PreclusteringSummary {
  columns: string[];
  counts: PreclusteringCounts;
  randomClasses: number;
  split: PcaSummary | null;
  unsplit: PcaSummary | null;
  accounting: Accounting;
  emptyReason: string | null;
}

interface Computed {
  plan: PreclusteringPlan;
  classes: (ClassSplit & { term: TermGenes })[];
  chance: Chance | null;
  rows: StorableRow[];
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
    ...unsplit.points[position],
  }));
  const subclassRows = subclasses.map(({ classPosition, number, genes, volume }, position) => ({
    runId,
    position,
    classPosition,
    number,
    geneCount: genes.length,
    volume,
    chanceLog10P: chance?.subclasses[position]?.log10P ?? null,
    chanceAdjusted: chance?.subclasses[position]?.adjusted ?? null,
    ...split.points[position],
  }));
  const sets = [
    ...subclasses.map(({ genes }) => genes),
    ...classes.map(({ term, leftOver }) => pick(term.genes, leftOver)),
  ];
  const size = settings.maxGenes ? `from ${settings.minGenes} to ${settings.maxGenes}` : settings.minGenes;

  return async (db) => {
    await saveRows(db, runId, rows, sets);
    await insertRows(db, 'GeneClass', classRows);
    await insertRows(db, 'Subclass', subclassRows);
    await saveSummary<PreclusteringSummary>(db, runId, {
      columns,
      counts: {
        ...countClasses(classes),
        beyondChance: chance?.subclasses.filter((level) => level && level.adjusted < 0.05).length ?? null,
      },
      randomClasses: chance?.randomClasses ?? 0,
      split: split.pca,
      unsplit: unsplit.pca,
      accounting: await saveLedger(db, runId, ledger, unannotated),
      emptyReason: classes.length > 0 ? null : `No term of this aspect has ${size} genes of the matrix.`,
    });
  };
}
