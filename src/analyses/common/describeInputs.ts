import { counted, inProse, inWords } from '../../base/wording.js';
import { type MatrixPlan, type ScoresPlan, usesTmm } from '../../catalog/matrix/MatrixPlan.js';
import type { EvidenceFilter, SampleFilter } from '../../generated/graphql.js';
import type { ExclusionReason, ValueKind } from '../../generated/prisma/client.js';
import type { DescribedSources } from '../../runs/Analysis.js';
import { cite } from './references.js';
import type { Accounting } from './summaries.js';

export function describeTransform(kind: ValueKind, plan: MatrixPlan): string {
  if (plan.ranks) return 'Values were replaced by their ranks within each sample.';
  if (kind === 'LOG') return 'Values were already on a log scale.';
  if (kind === 'LINEAR') return 'Values were transformed to log2(x + 1), negative ones first raised to 0.';
  const scaling = usesTmm(plan) ? `, with library sizes scaled by TMM ${cite('Robinson and Oshlack 2010')}` : '';
  return `Counts were transformed to log2(counts per million + 1)${scaling}.`;
}

function describeScores({ sets, minGenes, maxGenes }: ScoresPlan, { scoredSets }: Accounting): string {
  const kind = sets.kind === 'TERMS' ? `${sets.aspect ? inWords(sets.aspect) : 'GO'} term` : 'gene set';
  return (
    `The rows then became ${counted(scoredSets!, kind)} of ${minGenes} to ${maxGenes} of these genes. A set's score in a sample ` +
    "was the mean rank of its genes among that sample's, centred and divided by the number of genes."
  );
}

/** How a dataset became the analysed matrix. A test of counts has a filter and a transform of its own. */
export function describeMatrix(
  plan: MatrixPlan,
  accounting: Accounting,
  { dataset, annotationSet }: DescribedSources,
  ofTest?: { lowCount: string; transform: string },
): string {
  const { name, valueKind, probeMapDigest } = dataset!;
  const { rowsRead, samplesRead, samplesUsed, exclusions, analysed } = accounting;
  const reasons: Record<ExclusionReason, string> = {
    UNMAPPED: 'without a gene',
    AMBIGUOUS: 'with several genes',
    NO_ORTHOLOGUE: 'without an orthologue',
    SEVERAL_ORTHOLOGUES: 'without a one-to-one orthologue',
    MERGED:
      valueKind === 'COUNTS'
        ? 'summed into another row of their gene'
        : 'with a lower mean than another row of their gene',
    LOW_COUNT: ofTest?.lowCount ?? 'below 1 count per million in too many samples',
    TOO_MANY_MISSING: `with over ${plan.maxMissing * 100}% of values missing`,
    CONSTANT: 'with constant values',
    NOT_REQUESTED: 'outside a given set of genes',
    LOW_VARIANCE: `outside the ${plan.topVariable} most variable`,
    UNTESTABLE: 'that could not be tested',
  };
  const filters = (plan.sampleFilters ?? []).map(
    ({ attribute, values }) =>
      `"${attribute}" was ${new Intl.ListFormat('en', { type: 'disjunction' }).format(values)}`,
  );
  const removed = exclusions.map(({ reason, count }) => `${count.toLocaleString('en-US')} ${reasons[reason]}`);
  return [
    `The dataset "${name}" has ${counted(rowsRead, 'row')} and ${counted(samplesRead, 'sample')}` +
      (samplesUsed < samplesRead ? `, of which ${samplesUsed} were used.` : '.'),
    filters.length > 0 && `Only samples were taken whose ${inProse(filters)}.`,
    plan.choosingSamples &&
      `The ${counted(plan.choosingSamples, 'sample')} that had a part in choosing the genes were left out.`,
    annotationSet &&
      `Rows were matched to genes of taxon ${annotationSet.taxon}${probeMapDigest ? ' through a probe map' : ''}` +
        ((plan.scores?.genes ?? plan).orthologuesId === undefined ? '.' : ', by way of their one-to-one orthologues.'),
    !plan.scores && (ofTest?.transform ?? describeTransform(valueKind, plan)),
    removed.length > 0 && `After removing ${inProse(removed)}, ${counted(analysed, 'row')} remained.`,
    plan.scores && describeScores(plan.scores, accounting),
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeAnnotations(
  { annotationSet }: DescribedSources,
  {
    propagate,
    includeRegulates,
    evidence,
  }: { propagate: boolean; includeRegulates?: boolean; evidence?: EvidenceFilter | null },
): string {
  const { name, ontology } = annotationSet!;
  const release = ontology.version?.replace(/^.*releases\/([^/]+).*$/, '$1') ?? ontology.name;
  const codes = evidence?.only
    ? `with the evidence codes ${inProse(evidence.only)}`
    : `without the evidence ${evidence?.exclude ? 'codes' : 'code'} ${inProse(['ND', ...(evidence?.exclude ?? [])])}`;
  const relations = inProse(['is_a', 'part_of', ...(includeRegulates ? ['regulates'] : [])]);
  return (
    `Annotations to the Gene Ontology ${cite('Ashburner et al. 2000')}, release ${release}, were those of the set ` +
    `"${name}" ${codes}, negated ones left out; they were ${propagate ? `propagated along ${relations}` : 'not propagated'}.`
  );
}

/** "celltype B cells", for each filter of samples. */
export function describeFilters(filters: readonly SampleFilter[]): string[] {
  return filters.map(({ attribute, values }) => `${attribute} ${values.join(' or ')}`);
}
