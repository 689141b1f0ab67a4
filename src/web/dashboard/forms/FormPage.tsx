import type { ReactNode } from 'react';
import { Link, useLocation, useParams, useSearchParams } from 'react-router';
import { formAddress, slug } from '../addresses.js';
import { kindsOf, useAnalyses } from '../analyses/AnalysisDescription.js';
import { useFreshAnswer } from '../api/useAnswer.js';
import { NotFound } from '../frame/NotFound.js';
import { PageHeader } from '../frame/PageHeader.js';
import { type Analysis, AskedInputDocument } from '../generated/operations.js';
import { groupBy } from '../groupBy.js';
import { Boundary } from '../parts/Boundary.js';
import { Empty } from '../parts/Card.js';
import type { RunInput } from '../runs/describeRun.js';
import { AnalysisTile } from '../start/AnalysisTile.js';
import { useCatalog } from '../start/useCatalog.js';
import { FormAnalysis } from './RowFields.js';
import { EarlierInput } from './RunForm.js';
import { pairedBy } from './startingPoints.js';

const IMPORTS = {
  datasets: { what: 'a dataset', address: '/import' },
  annotationSets: { what: "an organism's annotations", address: '/import?view=annotations' },
};

/** An input whose groups are compared within this subject. */
function withSubject(input: RunInput, subject: string): RunInput {
  if (input.groups) return { ...input, groups: pairedBy(input.groups, subject) };
  return input.source?.groups ? { ...input, source: { groups: pairedBy(input.source.groups, subject) } } : input;
}

/** Contrasts without levels were aligned with each other, which the form has to show. */
function askedInputOf(provenance: { askedInput: unknown; input: unknown }): RunInput {
  const [asked, resolved] = [provenance.askedInput, provenance.input] as RunInput[];
  if (asked.withinEach) return asked;
  const contrasts = asked.contrasts?.map((contrast, index) => ({
    ...contrast,
    levels: contrast.levels ?? resolved.contrasts![index].levels,
  }));
  return contrasts ? { ...asked, contrasts } : asked;
}

/** Starts from what the run was asked, so that what was automatic then is automatic now. */
function LikeRun({ id, analysis, children }: { id: string; analysis: Analysis; children: ReactNode }): ReactNode {
  const { run } = useFreshAnswer(AskedInputDocument, { id });
  const subject = useSearchParams()[0].get('subject');
  const asked = run?.analysis === analysis ? askedInputOf(run.provenance) : undefined;
  return <EarlierInput value={asked && subject ? withSubject(asked, subject) : asked}>{children}</EarlierInput>;
}

export function FormPage(): ReactNode {
  const analyses = useAnalyses();
  const named = useParams().analysis;
  const like = useSearchParams()[0].get('like');
  const { search } = useLocation();
  const catalog = useCatalog();
  const analysis = kindsOf(analyses).find((kind) => slug(kind) === named);
  if (!analysis) return <NotFound what="analysis" />;

  const { Form, needs } = analyses[analysis];
  const lacking = needs.find((list) => catalog[list].length === 0);
  return (
    <FormAnalysis value={analysis}>
      <PageHeader kicker="New analysis" title={analyses[analysis].name}>
        {analyses[analysis].question}
      </PageHeader>
      <Boundary key={search}>
        {lacking ? (
          <Empty title={`This needs ${IMPORTS[lacking].what}`}>
            <Link to={IMPORTS[lacking].address}>Import {IMPORTS[lacking].what}</Link> first.
          </Empty>
        ) : like ? (
          <LikeRun id={like} analysis={analysis}>
            <Form />
          </LikeRun>
        ) : (
          <Form />
        )}
      </Boundary>
    </FormAnalysis>
  );
}

export function ChooseAnalysisPage(): ReactNode {
  const analyses = useAnalyses();
  const dataset = useSearchParams()[0].get('dataset');
  return (
    <>
      <PageHeader
        kicker="New analysis"
        title={dataset ? `What would you like to know about ${dataset}?` : 'What would you like to know?'}
        plain
      />
      {[...groupBy(kindsOf(analyses), (kind) => analyses[kind].topic)].map(([topic, kinds]) => (
        <section key={topic} className="stack">
          <div className="section-title">
            <h2>{topic}</h2>
          </div>
          <div className="gallery">
            {kinds.map((analysis) => (
              <AnalysisTile key={analysis} analysis={analysis} to={formAddress(analysis, { dataset })}>
                {analyses[analysis].question}
              </AnalysisTile>
            ))}
          </div>
        </section>
      ))}
    </>
  );
}
