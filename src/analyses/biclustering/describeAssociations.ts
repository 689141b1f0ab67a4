import { associateBiclusters, type FoundAssociation } from '../../methods/associations/associateBiclusters.js';
import type { Bicluster } from '../../methods/biclustering/Bicluster.js';
import type { DenseMatrix } from '../../methods/DenseMatrix.js';
import { sumOfMembers } from '../../methods/patternSearch/correlateWithMembers.js';
import type { BiclusterAssociation } from '../../generated/prisma/client.js';
import type { AttributePlan, PlannedAttribute } from './planAttributes.js';

/** A level such as "tumour" reads well without its attribute's name, and one such as "B", "2" or "positive" does not. */
const STANDS_ALONE = /^(?!(yes|true|false|none|pos|neg|positive|negative|high|low|present|absent)$)\p{L}{3}/iu;

export type DescribedAssociation = Omit<BiclusterAssociation, 'runId' | 'position' | 'bicluster'>;

function inWords({ basis, level, rises }: FoundAssociation, { name, levels, isBatch }: PlannedAttribute): string {
  if (level === null) {
    if (basis === 'PROFILE') return `${rises ? 'rises' : 'falls'} with ${name}`;
    return `holds at ${rises ? 'higher' : 'lower'} ${name}`;
  }
  const value = levels[level];
  const group = !isBatch && levels.every((own) => STANDS_ALONE.test(own)) ? value : `${name} = ${value}`;
  if (basis === 'PROFILE') return `${rises ? 'higher' : 'lower'} in ${group}`;
  return `holds ${rises ? 'in' : 'outside'} ${group}`;
}

/** For each bicluster, the attributes that it goes with, the clearest first. */
export function describeAssociations(
  matrix: DenseMatrix,
  biclusters: readonly (Bicluster & { inverted: boolean[] })[],
  { attributes, subjectOf }: AttributePlan,
): DescribedAssociation[][] {
  const profiled = biclusters.map(({ genes, conditions, inverted }) => {
    const signs = Int8Array.from(inverted, (isInverted) => (isInverted ? -1 : 1));
    return { conditions, profile: sumOfMembers(matrix, { genes, conditions, signs }) };
  });
  return associateBiclusters(profiled, attributes, subjectOf).map((associations) =>
    associations.map((found) => {
      const attribute = attributes[found.attribute];
      return {
        attribute: attribute.name,
        basis: found.basis,
        level: found.level === null ? null : attribute.levels[found.level],
        higher: found.rises,
        description: inWords(found, attribute),
        isBatch: attribute.isBatch,
        log10P: found.log10P,
        adjusted: 10 ** found.log10Q,
      };
    }),
  );
}
