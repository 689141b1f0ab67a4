import { indexes } from '../../base/collections.js';
import { type Progress, startPart } from '../../base/Progress.js';
import { chanceOfIcc, planRandomClasses, type SubclassTightness } from '../../methods/preclustering/chanceOfIcc.js';
import type { ClassSplit } from '../../methods/preclustering/splitClass.js';
import { deriveSeed, Random } from '../../methods/Random.js';
import { benjaminiHochberg } from '../../methods/statistics/benjaminiHochberg.js';
import type { Splitter } from './createSplitter.js';
import type { PreclusteringPlan } from './PreclusteringPlan.js';

export interface Chance {
  /** For each subclass, class by class; null where it has no ICC. */
  subclasses: ({ log10P: number; adjusted: number } | null)[];
  randomClasses: number;
}

function sizeOf({ subclasses, leftOver }: ClassSplit): number {
  return subclasses.reduce((size, { genes }) => size + genes.length, leftOver.length);
}

function tightnessOf(classes: readonly ClassSplit[]): (SubclassTightness | null)[] {
  return classes.flatMap((split) =>
    split.subclasses.map(({ genes, icc }) =>
      icc === null ? null : { classSize: sizeOf(split), size: genes.length, icc },
    ),
  );
}

/** Splitting raises the ICC of any set of genes, so the same is done to random classes of the real ones' sizes. */
export async function judgeSubclasses(
  classes: readonly ClassSplit[],
  { split, geneCount, settings }: { split: Splitter; geneCount: number; settings: PreclusteringPlan['settings'] },
  progress: Progress,
): Promise<Chance> {
  const sizes = planRandomClasses(classes.map(sizeOf), settings);
  const random = new Random(deriveSeed(settings.seed, 'random classes'));
  const genes = Int32Array.from(indexes(geneCount));
  let pool: SubclassTightness[] = [];
  for (let round = 0; round < settings.chanceRounds; round++) {
    const drawn = sizes.map((size) => ({
      genes: random.shuffle(genes, size).slice(0, size).sort(),
      seed: random.integer(2 ** 31),
    }));
    const splits = await split(
      drawn,
      startPart(progress, round / settings.chanceRounds, (round + 1) / settings.chanceRounds),
    );
    pool = pool.concat(tightnessOf(splits).filter((tightness) => tightness !== null));
  }
  const observed = tightnessOf(classes);
  const log10P = chanceOfIcc(
    observed.filter((tightness) => tightness !== null),
    pool,
  );
  const log10Q = benjaminiHochberg(log10P);
  let next = 0;
  return {
    subclasses: observed.map((judged) => judged && { log10P: log10P[next], adjusted: 10 ** log10Q[next++] }),
    randomClasses: sizes.length * settings.chanceRounds,
  };
}
