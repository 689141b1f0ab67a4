import { counted, inDigits, inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { SampleFilter } from '../../generated/graphql.js';
import type { ResultView } from '../../terminal/AnalysisCommand.js';
import { asEnum, asList, asNumber, asPair } from '../../terminal/argumentTypes.js';
import { asGeneList } from '../../terminal/geneListArgument.js';
import { type InputOption, under } from '../../terminal/inputOptions.js';
import type { Derived } from '../../terminal/printedList.js';

export const accountingView: ResultView<Api.Accounting> = {
  fields: 'accounting { samplesRead samplesUsed rowsRead analysed scoredSets exclusions { reason count } notes }',
  describe: ({ samplesRead, samplesUsed, rowsRead, analysed, scoredSets, exclusions, notes }) => [
    `Analysed ${inDigits(analysed)} of ${counted(rowsRead, 'row')} in ${inDigits(samplesUsed)} of ${counted(samplesRead, 'sample')}.`,
    exclusions.length > 0 &&
      `Left out: ${exclusions.map(({ reason, count }) => `${inDigits(count)} ${inWords(reason)}`).join(', ')}.`,
    scoredSets != null && `Those genes gave the scores of ${counted(scoredSets, 'gene set')}.`,
    ...notes,
  ],
};

export const nameTerm = ({ accession, name }: Api.Term): string => `${accession} ${name}`;

export const TERM: Derived<{ term: Api.Term }> = ['term { accession name }', ({ term }) => nameTerm(term)];
export const SET: Derived<{ set: Api.CollectionSet }> = ['set { name }', ({ set }) => set.name];
export const GENE: Derived<{ row: Api.Row }> = [
  'row { labels gene { symbol } term { accession name } }',
  ({ row }) => row.gene?.symbol ?? (row.term ? nameTerm(row.term) : row.labels[0]),
];
export const SAMPLE: Derived<{ sample: Api.Sample }> = ['sample { name }', ({ sample }) => sample.name];

export const GENE_SET = 'id ... on Subclass { geneClass { term { name } } }';

export function nameGeneSet({ id, geneClass }: Pick<Api.GeneSet, 'id'> & Partial<Api.Subclass>): string {
  return geneClass ? `${id} (${geneClass.term.name})` : id;
}

export function asFilters(text: string, earlier: SampleFilter[] = []): SampleFilter[] {
  const [attribute, values] = asPair(text);
  return [...earlier, { attribute, values: asList(values) }];
}

export const ANNOTATIONS_OPTION: InputOption = ['annotations', '--annotations <name>', 'the annotation set'];

export const ORTHOLOGUES_OPTION: InputOption = [
  'orthologues',
  '--orthologues <name>',
  "the table that carries the rows to the annotations' organism",
];

export function matrixOptions(prefix: string): InputOption[] {
  return under(prefix, [
    ['dataset', '--dataset <name>', 'the dataset'],
    ['samples', '--where <attribute=values>', 'only samples with one of these values; may be repeated', asFilters],
    ['sampleNames', '--sample-names <list>', 'only these samples', asList],
    ['orderBy', '--order-by <attribute>', 'the order of the samples'],
    ['normalization', '--normalization <two-pass-tmm|tmm|cpm>', 'the library size of counts', asEnum],
    ['genes', '--genes <list>', 'only these genes', asGeneList],
    ['genesFrom', '--genes-from <id>', 'only the genes of a subclass, bicluster, subset or panel'],
    ['topVariable', '--top-variable <count>', 'only the most variable rows', asNumber],
    ['maxMissing', '--max-missing <share>', 'the most that a row may lack', asNumber],
    ORTHOLOGUES_OPTION,
    ['scores.annotations', '--score-sets <annotations>', "make the rows gene sets: this annotation set's GO terms"],
    ['scores.aspect', '--score-aspect <aspect>', 'only the terms of this aspect', asEnum],
    ['scores.collection', '--score-collection <name>', "a collection's sets, in place of the terms"],
    ['scores.setsFrom', '--score-sets-from <id>', "a run's subclasses or biclusters, in place of the terms"],
  ]);
}

export const EVIDENCE_OPTIONS: InputOption[] = [
  ['evidence.only', '--only-evidence <list>', 'count only annotations with these codes', asList],
  ['evidence.exclude', '--exclude-evidence <list>', 'leave out annotations with these codes, such as IEA', asList],
];

export const SEED: InputOption = ['seed', '--seed <number>', 'for what is random', asNumber];
