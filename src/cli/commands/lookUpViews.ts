// The lists in these views take their length from the variable $first.
import { GENE_SET, nameGeneSet, nameTerm } from '../../analyses/common/commandParts.js';
import { inWords } from '../../base/wording.js';
import type * as Api from '../../generated/graphql.js';
import type { ResultView } from '../../terminal/AnalysisCommand.js';
import { type Cell, formatCell, formatP, formatQ, titled } from '../../terminal/output.js';

const RUN = 'run { id outdated dataset { name } }';
const IMPORTANCE = `classification { id ${RUN} } impurity shap`;
const COMPARED = 'run { id outdated } testedCount significantCount replicated combined { adjusted }';

const page = (list: string, fields: string, args = ''): string =>
  `${list}(first: $first ${args}) { totalCount nodes { ${fields} } }`;

const LATER = `${page('replications', `${RUN} geneSet { ${GENE_SET} } pValue { adjusted } replicated`)}
  ${page('matches', `${RUN} first { ${GENE_SET} } second { ${GENE_SET} } jaccard pValue { adjusted }`)}
  ${page('predictions', `${RUN} classNames`)}
  ${page('releaseChanges', 'run { id outdated } term { accession name } outcome reasons')}`;

function section<Node>(
  title: string,
  { nodes, totalCount }: { nodes: Node[]; totalCount: number },
  toRows: (node: Node) => Record<string, Cell> | Record<string, Cell>[],
): string | null {
  const part = nodes.length < totalCount ? ` (${nodes.length} of ${totalCount.toLocaleString('en-US')})` : '';
  return titled(`${title}${part}:`, nodes.flatMap<Record<string, Cell>>(toRows));
}

function describeRun({ id, outdated, dataset }: Api.Run): Record<string, Cell> {
  return { run: outdated ? `${id} (outdated)` : id, ...(dataset !== undefined && { dataset: dataset?.name }) };
}

function describeCompared(line: Api.GeneComparison | Api.TermComparison): Record<string, Cell> {
  return {
    ...describeRun(line.run),
    'significant in': `${line.significantCount} of ${line.testedCount}`,
    'combined q': formatQ(line.combined),
    replicated: line.replicated,
  };
}

function describeImportance({
  classification,
  impurity,
  shap,
}: Api.GeneImportance | Api.TermImportance): Record<string, Cell> {
  return { ...describeRun(classification.run), id: classification.id, impurity, SHAP: shap };
}

function describeExpression({ dataset, byAttribute }: Api.GeneExpression): Record<string, Cell>[] {
  return (byAttribute.length > 0 ? byAttribute : [{ attribute: '', groups: [] }]).map(({ attribute, groups }) => ({
    dataset: dataset.name,
    attribute,
    medians: groups.map(({ level, median }) => `${level}: ${formatCell(median)}`).join(', '),
  }));
}

function laterSections(found: Api.Gene | Api.Term): (string | null)[] {
  return [
    section('Replications', found.replications, ({ run, geneSet, pValue, replicated }) => ({
      ...describeRun(run),
      q: formatQ(pValue),
      replicated,
      set: nameGeneSet(geneSet),
    })),
    section('Matches', found.matches, ({ run, first, second, jaccard, pValue }) => ({
      run: describeRun(run).run,
      Jaccard: jaccard,
      q: formatQ(pValue),
      first: nameGeneSet(first),
      second: nameGeneSet(second),
    })),
    section('Predictions', found.predictions, ({ run, classNames }) => ({
      ...describeRun(run),
      classes: classNames.join(', '),
    })),
    section('Comparisons of releases', found.releaseChanges, ({ run, term, outcome, reasons }) => ({
      ...describeRun(run),
      outcome: inWords(outcome),
      reasons: reasons.map(inWords).join(', '),
      term: nameTerm(term),
    })),
  ];
}

export const geneView: ResultView<Api.Gene> = {
  fields: `symbol name namespace accession
           ${page('expression', 'dataset { name } labels byAttribute { attribute groups { level sampleCount mean median } }')}
           ${page('tests', `${RUN} log2FoldChange pValue { p log10P adjusted }`)}
           ${page('geneSets', `${GENE_SET} ${RUN} geneCount`)}
           ${page('importances', IMPORTANCE)}
           ${page('comparisons', `${COMPARED} effect { estimate }`)} ${LATER}`,
  describe: (gene) => [
    `${gene.symbol}${gene.name ? `, ${gene.name}` : ''} (${gene.namespace}:${gene.accession})`,
    section('Expression on the log scale', gene.expression, describeExpression) ?? 'No dataset has a row for it.',
    section('Tests', gene.tests, ({ run, log2FoldChange, pValue }) => ({
      ...describeRun(run),
      'log2 change': log2FoldChange,
      p: formatP(pValue),
      q: formatQ(pValue),
    })),
    section('Subclasses, biclusters and subsets', gene.geneSets, (set) => ({
      ...describeRun(set.run),
      genes: set.geneCount,
      set: nameGeneSet(set),
    })),
    section('Forests', gene.importances, describeImportance),
    section('Comparisons', gene.comparisons, (line) => ({
      ...describeCompared(line),
      "Hedges' g": line.effect?.estimate,
    })),
    ...laterSections(gene),
  ],
};

export const termView: ResultView<Api.Term> = {
  fields: `accession name aspect definition
           ${page('tests', `${RUN} annotatedCount selectedCount retained fisher { p log10P adjusted }`, 'analysis: ENRICHMENT')}
           ${page('subclasses', `id ${RUN} geneCount icc`)}
           ${page('biclusters', `id ${RUN} geneCount`)}
           ${page('importances', IMPORTANCE)}
           ${page('comparisons', `${COMPARED} oddsRatio { estimate }`)} ${LATER}`,
  describe: (term) => [
    `${nameTerm(term)} (${inWords(term.aspect)})`,
    term.definition,
    section('Enrichments', term.tests, ({ run, selectedCount, annotatedCount, fisher, retained }) => ({
      ...describeRun(run),
      selected: `${selectedCount}/${annotatedCount}`,
      p: formatP(fisher),
      q: formatQ(fisher),
      retained,
    })),
    section('Subclasses', term.subclasses, ({ run, id, geneCount, icc }) => ({
      ...describeRun(run),
      id,
      genes: geneCount,
      ICC: icc,
    })),
    section('Biclusters', term.biclusters, ({ run, id, geneCount }) => ({ ...describeRun(run), id, genes: geneCount })),
    section('Forests', term.importances, describeImportance),
    section('Comparisons', term.comparisons, (line) => ({
      ...describeCompared(line),
      'odds ratio': line.oddsRatio?.estimate,
    })),
    ...laterSections(term),
  ],
};

export const searchView: ResultView<Api.SearchResults> = {
  fields: `${page('genes', 'symbol accession taxon name')} ${page('terms', 'accession name')}
           ${page('studies', 'name description')} ${page('datasets', 'name description')}
           ${page('samples', 'name dataset { name }')}`,
  describe({ genes, terms, studies, datasets, samples }) {
    const sections = [
      section('Genes', genes, ({ symbol, accession, taxon, name }) => ({ symbol, accession, taxon, name })),
      section('Terms', terms, ({ accession, name }) => ({ accession, name })),
      section('Studies', studies, ({ name, description }) => ({ name, description })),
      section('Datasets', datasets, ({ name, description }) => ({ name, description })),
      section('Samples', samples, ({ name, dataset }) => ({ name, dataset: dataset.name })),
    ];
    return sections.some(Boolean) ? sections : ['Nothing was found.'];
  },
};
