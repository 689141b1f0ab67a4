import { type DenseMatrix, selectRows } from '../DenseMatrix.js';
import { columnMeans } from '../mixture/columnMeans.js';
import type { MixtureFit } from '../mixture/MixtureFit.js';
import { selectMixture } from '../mixture/selectMixture.js';
import { intraClassCorrelation } from './intraClassCorrelation.js';

export interface Subclass {
  /** Rows of the class's profiles, ascending. */
  genes: number[];
  icc: number | null;
  /** The volume of its mixture component; null if the class could not be fitted. */
  volume: number | null;
  meanProfile: Float64Array;
}

export interface ClassSplit {
  icc: number | null;
  meanProfile: Float64Array;
  fit: Pick<MixtureFit, 'model' | 'components' | 'bic' | 'logLikelihood'> | null;
  /** Why there is no fit, for the user. */
  reason: string | null;
  /** Largest first. A class with one component or no fit has one subclass, of all its genes. */
  subclasses: Subclass[];
  /** The genes of components too small to be subclasses. */
  leftOver: number[];
}

/**
 * Preclusters one class (de Haan et al. 2010): its genes go to the components of the best Gaussian mixture, and those
 * with at least `minGenes` genes become subclasses. `coordinates` holds the same genes' rows of `fitCoordinates`.
 */
export function splitClass(
  profiles: DenseMatrix,
  coordinates: DenseMatrix,
  { minGenes, maxClusters, seed }: { minGenes: number; maxClusters: number; seed: number },
): ClassSplit {
  const genes = Array.from({ length: profiles.rows }, (_, gene) => gene);
  const whole = summarize(profiles);
  const maxComponents = Math.max(1, Math.min(maxClusters, Math.floor(genes.length / minGenes)));
  const mixture = selectMixture(coordinates, { maxComponents, seed });
  if (!mixture) {
    const reason = 'The genes of this class all have the same profile, so there is nothing to split.';
    return { ...whole, fit: null, reason, subclasses: [{ ...whole, genes, volume: null }], leftOver: [] };
  }

  const { model, components, bic, logLikelihood, assignments, volumes } = mixture;
  const members = volumes.map((_, component) => genes.filter((gene) => assignments[gene] === component));
  const isKept = members.map(({ length }) => components === 1 || length >= minGenes);
  const subclasses = members
    .map((rows, component) => ({ genes: rows, volume: volumes[component] }))
    .filter((_, component) => isKept[component])
    .map((subclass) => ({ ...subclass, ...summarize(selectRows(profiles, subclass.genes)) }))
    .sort((first, second) => second.genes.length - first.genes.length || first.genes[0] - second.genes[0]);
  const leftOver = genes.filter((gene) => !isKept[assignments[gene]]);
  return { ...whole, fit: { model, components, bic, logLikelihood }, reason: null, subclasses, leftOver };
}

function summarize(profiles: DenseMatrix): Pick<Subclass, 'icc' | 'meanProfile'> {
  return { icc: intraClassCorrelation(profiles), meanProfile: columnMeans(profiles) };
}
