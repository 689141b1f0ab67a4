import { type ReactNode, useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import { runAddress } from '../addresses.js';
import { useFreshAnswer } from '../api/useAnswer.js';
import { GeneProfile } from '../dataset/Profile.js';
import { Effects } from '../figures/Effects.js';
import { NotFound } from '../frame/NotFound.js';
import { PageHeader } from '../frame/PageHeader.js';
import { GeneDocument, type GeneQuery, GeneResultsDocument } from '../generated/operations.js';
import { Boundary } from '../parts/Boundary.js';
import { Empty } from '../parts/Card.js';
import { TermLink } from '../parts/links.js';
import { Tabs } from '../parts/Tabs.js';
import { describeRun } from '../runs/describeRun.js';
import { useCatalog } from '../start/useCatalog.js';
import { number, pValue, qValue, tableOf, text } from '../tables/columns.js';
import { TableCard } from '../tables/TableCard.js';
import { counted, inWords } from '../wording.js';
import { ImportedScores } from './ImportedScores.js';
import { LaterResults } from './LaterResults.js';
import { areEmpty, ComparisonTable, ForestTable, ResultTable, runColumn, SetTable } from './resultTables.js';

interface Props {
  gene: NonNullable<GeneQuery['gene']>;
  annotations: string;
}

const DATASETS_AT_ONCE = 6;
const MOST_EFFECTS = 25;

function Expression({ gene: { expression, accession, symbol }, annotations }: Props): ReactNode {
  const [count, setCount] = useState(DATASETS_AT_ONCE);
  const datasets = expression.nodes.map(({ dataset }) => dataset.name);
  if (datasets.length === 0) return <Empty title="No dataset has a row for this gene" />;
  return (
    <>
      <div className="pair">
        {datasets.slice(0, count).map((dataset) => (
          <Boundary key={dataset}>
            <GeneProfile dataset={dataset} name={symbol} annotations={annotations} accession={accession} />
          </Boundary>
        ))}
      </div>
      {datasets.length > count && (
        <button onClick={() => setCount(count + DATASETS_AT_ONCE)}>
          Show more of the other {counted(datasets.length - count, 'dataset')}
        </button>
      )}
    </>
  );
}

function Results({ gene: { accession }, annotations }: Props): ReactNode {
  const navigate = useNavigate();
  const lists = useFreshAnswer(GeneResultsDocument, { identifier: accession, annotations }).gene!;
  const { tests, geneSets, comparisons, importances } = lists;
  if (areEmpty(lists)) {
    return <Empty title="No stored result involves this gene" />;
  }
  const effects = tests.nodes
    .filter(({ log2FoldChange }) => log2FoldChange !== null)
    .slice(0, MOST_EFFECTS)
    .map(({ run, row, log2FoldChange, standardError, pValue }) => ({
      name: describeRun(run),
      estimate: log2FoldChange!,
      ...(standardError !== null && { lower: log2FoldChange! - standardError, upper: log2FoldChange! + standardError }),
      kind: pValue.adjusted! < 0.05 ? ('significant' as const) : ('other' as const),
      key: runAddress(run.id, { gene: row.labels[0] }),
    }));
  return (
    <div className="masonry">
      {effects.length > 0 && (
        <Effects
          title="Change across studies"
          caption="In the newest tests of two groups; significant at q < 0.05."
          effects={effects}
          axis="log₂ fold change"
          interval="Standard error"
          onPick={(address) => void navigate(address)}
        />
      )}
      <ResultTable
        title="Tests"
        totalCount={tests.totalCount}
        {...tableOf(tests.nodes, [
          runColumn(
            (test) => test.run,
            (test) => ({ gene: test.row.labels[0] }),
          ),
          number('log₂ change', (test) => test.log2FoldChange),
          pValue('p', (test) => test.pValue),
          qValue('q', (test) => test.pValue),
        ])}
      />
      <SetTable title="Sets that hold it" list={geneSets} />
      <ForestTable list={importances} />
      <ComparisonTable list={comparisons} effect="Hedges' g" choices={{ view: 'genes', gene: accession }} />
      <LaterResults {...lists} />
    </div>
  );
}

export function GenePage(): ReactNode {
  const { identifier, annotations } = useParams() as Record<string, string>;
  const { gene } = useFreshAnswer(GeneDocument, { identifier, annotations });
  const { importedResults } = useCatalog();
  if (!gene) return <NotFound what="gene" />;

  const ontology = gene.annotationSet.ontology.name;
  const names = [`${gene.namespace}:${gene.accession}`, ...gene.crossReferences].join(' · ');
  return (
    <>
      <PageHeader kicker={`Gene · ${annotations}`} title={gene.symbol}>
        <p>
          {gene.name}
          {gene.synonyms.length > 0 && ` (also ${gene.synonyms.join(', ')})`}
        </p>
        <p>{names}</p>
      </PageHeader>
      <Tabs
        views={{
          Expression: <Expression gene={gene} annotations={annotations} />,
          Results: <Results gene={gene} annotations={annotations} />,
          'Imported results': importedResults.length > 0 && (
            <ImportedScores identifier={gene.accession} annotations={annotations} />
          ),
          Annotations: (
            <TableCard
              title="GO annotations"
              caption="Direct ones only. Those marked NOT, and those with the evidence ND, are never counted."

              {...tableOf(gene.annotations, [
                text('Term', ({ term }) => term.name, {
                  width: 320,
                  show: ({ term }) => <TermLink term={term} ontology={ontology} />,
                }),
                text('Accession', ({ term }) => term.accession),
                text('Aspect', ({ term }) => inWords(term.aspect), { width: 150 }),
                text('Evidence', (row) => row.evidence),
                text('Qualifier', (row) => row.qualifier),
              ])}
              empty="It has none."
            />
          ),
        }}
      />
    </>
  );
}
