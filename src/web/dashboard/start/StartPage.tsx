import { type ReactNode, Suspense } from 'react';
import { Link, useNavigate } from 'react-router';
import { runAddress } from '../addresses.js';
import { kindsOf, useAnalyses } from '../analyses/AnalysisDescription.js';
import { useSession } from '../api/Session.js';
import { useFreshAnswer } from '../api/useAnswer.js';
import { PageHeader } from '../frame/PageHeader.js';
import { type Analysis, NewestResultsDocument } from '../generated/operations.js';
import { DropZone } from '../import/DropZone.js';
import { Boundary } from '../parts/Boundary.js';
import { Card, Empty } from '../parts/Card.js';
import { Icon } from '../parts/Icon.js';
import { DatasetLink } from '../parts/links.js';
import { describeRun } from '../runs/describeRun.js';
import { RunList, useRuns } from '../runs/RunList.js';
import { formatNumber } from '../wording.js';
import { AnalysisTile } from './AnalysisTile.js';
import { References } from './References.js';
import { useCatalog } from './useCatalog.js';

const RECENT = { filter: {}, first: 10 };

function NewestResult({ analysis, awaited }: { analysis: Analysis; awaited: boolean }): ReactNode {
  const { runs } = useFreshAnswer(
    NewestResultsDocument,
    { analysis },
    { pollWhile: ({ runs }) => awaited && runs.nodes.length === 0 },
  );
  return runs.nodes.map((run) => (
    <AnalysisTile key={run.id} analysis={analysis} to={runAddress(run.id)}>
      {describeRun(run)}
    </AnalysisTile>
  ));
}

function NewestResults(): ReactNode {
  const analyses = useAnalyses();
  const { nodes } = useRuns(RECENT);
  if (nodes.length === 0) return null;
  return (
    <>
      <div className="section-title">
        <h2>Latest results</h2>
      </div>
      <div className="gallery">
        {kindsOf(analyses).map((analysis) => (
          <Suspense key={analysis}>
            <NewestResult
              analysis={analysis}
              awaited={nodes.some((run) => run.analysis === analysis && !['FAILED', 'CANCELLED'].includes(run.status))}
            />
          </Suspense>
        ))}
      </div>
    </>
  );
}

function Studies(): ReactNode {
  const datasets = useCatalog().datasets.toSorted((a, b) =>
    (a.study?.name ?? '\uffff').localeCompare(b.study?.name ?? '\uffff'),
  );
  return (
    <Card title="Studies and datasets">
      <ul className="list">
        {datasets.map(({ name, study, description, rowCount, sampleCount }) => (
          <li key={name}>
            <div>
              <DatasetLink name={name} /> {study && <span className="badge">{study.name}</span>}
              <small>{description}</small>
            </div>
            <small className="actions">
              {formatNumber(rowCount)} rows × {formatNumber(sampleCount)} samples
            </small>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function StartPage(): ReactNode {
  const { datasets } = useCatalog();
  const { mayChange } = useSession();
  const navigate = useNavigate();
  const actions = mayChange && datasets.length > 0 && (
    <Link className="button primary" to="/new">
      <Icon name="plus" />
      New analysis
    </Link>
  );
  return (
    <>
      <PageHeader title="Gene expression, read through the Gene Ontology" actions={actions}>
        Import a matrix, ask a question of it, and take the figure to your paper.
      </PageHeader>
      <Boundary>
        <NewestResults />
      </Boundary>
      <div className="pair">
        <div className="stack">
          {datasets.length > 0 ? (
            <Studies />
          ) : (
            <Empty title="There is no dataset yet">To look around first, start the server with --demo.</Empty>
          )}
          {mayChange && <DropZone onFiles={(files) => void navigate('/import', { state: files })} />}
          <References />
        </div>
        <div className="stack">
          <Card title="Recent runs" actions={<Link to="/runs">All runs</Link>}>
            <Boundary>
              <RunList {...RECENT} />
            </Boundary>
          </Card>
        </div>
      </div>
    </>
  );
}
