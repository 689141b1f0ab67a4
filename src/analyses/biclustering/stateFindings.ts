import { groupBy, sum } from '../../base/collections.js';
import { counted, inDigits, inProse, quote } from '../../base/wording.js';
import { isSignificant } from '../../methods/patternSearch/boundSignificance.js';
import type { DescribedAssociation } from './describeAssociations.js';
import type { Naming } from './nameBiclusters.js';
import type { BiclusteringPlan } from './requestBiclustering.js';

const NAMED = 3;

interface Finding extends Naming {
  position: number;
  geneCount: number;
  log10P: number | null;
  variantCount: number;
  associations: DescribedAssociation[];
}

function stateCounts(all: readonly Finding[], credible: readonly Finding[], { smob }: BiclusteringPlan): string {
  if (smob) return `SMOB found ${counted(all.length, 'bicluster')}, which it does not test against chance.`;
  if (credible.length === 0) return 'No bicluster stands out from what shuffled data could hold.';
  const variants = sum(credible.map(({ variantCount }) => variantCount));
  const folded =
    variants > 0 ? `, with ${counted(variants, 'variant')} folded under ${credible.length > 1 ? 'them' : 'it'}` : '';
  const verb = credible.length > 1 ? 'stand' : 'stands';
  return `${counted(credible.length, 'distinct bicluster')} ${verb} out from chance${folded}.`;
}

function stateLeaders(credible: readonly Finding[]): string | null {
  const named = credible.filter(({ name, associations }) => name !== null && !associations.at(0)?.isBatch);
  // A name with a term says more than one without.
  const leaders = [
    ...named.filter((own) => own.leadingTermId !== null),
    ...named.filter((own) => own.leadingTermId === null),
  ]
    .slice(0, NAMED)
    .sort((first, second) => first.position - second.position)
    .map(({ position, geneCount, name }) => `No. ${position + 1}, of ${counted(geneCount, 'row')} (${name})`);
  return leaders.length > 0 ? `Look first at ${inProse(leaders)}.` : null;
}

function stateAssociations(credible: readonly Finding[], { attributes, subject }: BiclusteringPlan): string[] {
  if (attributes.length === 0) return [];
  const all = credible.flatMap(({ associations }) => associations);
  const tally = (associations: DescribedAssociation[]): string[] =>
    [...groupBy(associations, ({ attribute }) => attribute)]
      .sort(([, first], [, second]) => second.length - first.length)
      .slice(0, NAMED)
      .map(([attribute, { length }]) => `${inDigits(length)} ${length > 1 ? 'go' : 'goes'} with ${quote(attribute)}`);
  const bySubject = subject === null ? '' : `, tested by ${quote(subject)}`;
  if (all.length === 0) return [`None goes with an attribute of the samples${bySubject}.`];
  const [others, batches] = [false, true].map((wanted) => tally(all.filter(({ isBatch }) => isBatch === wanted)));
  const artefacts = credible.filter(({ associations }) => associations.at(0)?.isBatch).length;
  const mostly = artefacts > 0 ? `; for ${inDigits(artefacts)} nothing else is as clear` : '';
  return [
    ...(others.length > 0 ? [`Of all these, ${inProse(others)}${bySubject}.`] : []),
    ...(batches.length > 0 ? [`Beware of batch effects: ${inProse(batches)}${mostly}.`] : []),
  ];
}

/** What a run found, in a few sentences. They speak only of the biclusters that chance does not explain. */
export function stateFindings(biclusters: readonly Finding[], plan: BiclusteringPlan): string[] {
  if (biclusters.length === 0) return [];
  const credible = biclusters.filter(({ log10P }) => log10P === null || isSignificant(log10P));
  const details = credible.length === 0 ? [] : [stateLeaders(credible), ...stateAssociations(credible, plan)];
  return [stateCounts(biclusters, credible, plan), ...details].filter((sentence) => sentence !== null);
}
