import type { ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { geneAddress, runAddress } from '../addresses.js';
import { useFreshAnswer } from '../api/useAnswer.js';
import { useWholeList } from '../api/useWholeList.js';
import { Effects } from '../figures/Effects.js';
import { NotFound } from '../frame/NotFound.js';
import { PageHeader } from '../frame/PageHeader.js';
import {
  type RelativeFragment,
  TermDocument,
  TermGenesDocument,
  TermResultsDocument,
} from '../generated/operations.js';
import { Empty } from '../parts/Card.js';
import { TermLink } from '../parts/links.js';
import { Notice } from '../parts/Notice.js';
import { Picker } from '../parts/Picker.js';
import { Tabs } from '../parts/Tabs.js';
import { usePicker } from '../parts/usePicker.js';
import { describeRun } from '../runs/describeRun.js';
import { useCatalog } from '../start/useCatalog.js';
import { number, qValue, tableOf, text, yesOrNo } from '../tables/columns.js';
import { TableCard } from '../tables/TableCard.js';
import { inWords } from '../wording.js';
import { LaterResults } from './LaterResults.js';
import { areEmpty, ComparisonTable, ForestTable, ResultTable, runColumn, SetTable } from './resultTables.js';
import { TermScores } from './TermScores.js';

interface Props {
  accession: string;
  ontology: string;
}

const MOST_EFFECTS = 25;

function Results({ accession, ontology }: Props): ReactNode {
  const navigate = useNavigate();
  const lists = useFreshAnswer(TermResultsDocument, { accession, ontology }).term!;
  const { tests, subclasses, biclusters, comparisons, importances } = lists;
  if (areEmpty(lists)) {
    return <Empty title="No stored result involves this term" />;
  }
  const effects = tests.nodes.flatMap(({ run, oddsRatio, retained }) =>
    oddsRatio
      ? {
          name: describeRun(run),
          ...oddsRatio,
          kind: retained ? ('significant' as const) : ('other' as const),
          key: runAddress(run.id, { term: accession }),
        }
      : [],
  );
  return (
    <div className="masonry">
      {effects.length > 0 && (
        <Effects
          title="Enrichment across studies"
          caption="The odds that a gene of this term is selected, over those of any other gene."
          effects={effects.slice(0, MOST_EFFECTS)}
          axis="Odds ratio"
          ratios
          onPick={(address) => void navigate(address)}
        />
      )}
      <ResultTable
        title="Enrichments"
        totalCount={tests.totalCount}
        {...tableOf(tests.nodes, [
          runColumn(
            (test) => test.run,
            () => ({ term: accession }),
          ),
          number('Genes', (test) => test.annotatedCount, { width: 70 }),
          number('Selected', (test) => test.selectedCount, { width: 84 }),
          qValue('q', (test) => test.fisher),
          yesOrNo('Retained', (test) => test.retained),
        ])}
      />
      <SetTable title="Its subclasses" list={subclasses} />
      <SetTable title="Biclusters enriched for it" list={biclusters} />
      <ForestTable list={importances} />
      <ComparisonTable list={comparisons} effect="Odds ratio" choices={{ term: accession }} />
      <LaterResults {...lists} />
    </div>
  );
}

function Genes({ sets, ...term }: Props & { sets: string[] }): ReactNode {
  const choice = usePicker('annotations', sets);
  const genes = useWholeList(TermGenesDocument, { ...term, annotations: choice.value }, (data) => data.term!.genes);
  return (
    <TableCard
      title="Genes"
      caption="Those of narrower terms included, as the analyses count them."
      controls={<Picker label="Annotations" {...choice} />}

      {...tableOf(genes, [
        text('Gene', (gene) => gene.symbol, {
          show: (gene) => <Link to={geneAddress(choice.value, gene.accession)}>{gene.symbol}</Link>,
        }),
        text('Name', (gene) => gene.name, { width: 360 }),
        text('Accession', (gene) => gene.accession),
      ])}
    />
  );
}

function Relatives({
  title,
  rows,
  ontology,
}: {
  title: string;
  rows: RelativeFragment[];
  ontology: string;
}): ReactNode {
  return (
    <TableCard
      title={title}

      {...tableOf(rows, [
        text('Term', ({ term }) => term.name, {
          width: 300,
          show: ({ term }) => <TermLink term={term} ontology={ontology} />,
        }),
        text('Relation', ({ relation }) => inWords(relation).toLowerCase(), { width: 150 }),
      ])}
    />
  );
}

export function TermPage(): ReactNode {
  const { ontology, accession: asked } = useParams() as Record<string, string>;
  const { term } = useFreshAnswer(TermDocument, { accession: asked, ontology });
  const sets = useCatalog().annotationSets.filter((set) => set.ontology.name === ontology);
  if (!term) return <NotFound what="term" />;

  const { accession, name, aspect, definition, synonyms, obsolete, replacedBy } = term;
  return (
    <>
      <PageHeader kicker={`${inWords(aspect)} · ${accession}`} title={name}>
        <p>{definition}</p>
        <p>
          {synonyms.length > 0 && `Also ${synonyms.slice(0, 5).join('; ')} · `}Release {ontology}
        </p>
      </PageHeader>
      {obsolete && (
        <Notice tone="warning" title="This term is obsolete">
          {replacedBy.map((other) => (
            <p key={other}>
              It is replaced by <TermLink term={{ accession: other, name: other }} ontology={ontology} />.
            </p>
          ))}
        </Notice>
      )}
      <Tabs
        views={{
          Results: <Results accession={accession} ontology={ontology} />,
          Scores: sets.length > 0 && (
            <TermScores {...{ accession, ontology, name }} sets={sets.map((set) => set.name)} />
          ),
          Genes: sets.length > 0 && (
            <Genes accession={accession} ontology={ontology} sets={sets.map((set) => set.name)} />
          ),
          'Related terms': (
            <div className="pair">
              <Relatives title="Broader terms" rows={term.parents} ontology={ontology} />
              <Relatives title="Narrower terms" rows={term.children} ontology={ontology} />
            </div>
          ),
        }}
      />
    </>
  );
}
