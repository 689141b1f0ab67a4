import type { ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { QualityView } from '../analyses/quality/QualityView.js';
import { useSession } from '../api/Session.js';
import { useFreshAnswer } from '../api/useAnswer.js';
import { NotFound } from '../frame/NotFound.js';
import { PageHeader } from '../frame/PageHeader.js';
import { DatasetDocument, DeleteDatasetDocument, StartQualityDocument } from '../generated/operations.js';
import { Boundary } from '../parts/Boundary.js';
import { Empty } from '../parts/Card.js';
import { Delete } from '../parts/Delete.js';
import { DialogButton } from '../parts/Dialog.js';
import { Downloads } from '../parts/Downloads.js';
import { Icon } from '../parts/Icon.js';
import { Tabs } from '../parts/Tabs.js';
import { MethodsCard } from '../runs/MethodsCard.js';
import { RunList } from '../runs/RunList.js';
import { RunState, useLiveRun } from '../runs/RunState.js';
import { counted } from '../wording.js';
import { EditDataset } from './EditDataset.js';
import { FindGene } from './FindGene.js';
import { VALUE_KINDS } from './kinds.js';
import { Samples } from './Samples.js';
import { Source } from './Source.js';

function QualityRun({ id }: { id: string }): ReactNode {
  const run = useLiveRun(id);
  if (!run) return null;
  return (
    <RunState run={run}>
      <Boundary>
        <QualityView />
      </Boundary>
      <MethodsCard />
    </RunState>
  );
}

function Overview({ dataset }: { dataset: string }): ReactNode {
  const { run } = useFreshAnswer(StartQualityDocument, {
    input: { matrix: { dataset } },
    start: useSession().mayChange,
  });
  if (run) return <QualityRun id={run.id} />;
  return (
    <Empty title="Its quality has not been checked yet">That happens when an analyst first opens this page.</Empty>
  );
}

export function DatasetPage(): ReactNode {
  const name = useParams().name!;
  const { dataset } = useFreshAnswer(DatasetDocument, { name });
  const { may, mayChange } = useSession();
  const navigate = useNavigate();
  if (!dataset) return <NotFound what="dataset" />;

  const { study, description, rowCount, sampleCount, valueKind, subject } = dataset;
  const facts = [
    `${counted(rowCount, 'row')} × ${counted(sampleCount, 'sample')}`,
    VALUE_KINDS[valueKind],
    subject && `Subjects by “${subject}”`,
  ];
  const actions = (
    <>
      {may('deleteDataset') && (
        <Delete<{ name: string }>
          what="this dataset"
          mutation={DeleteDatasetDocument}
          variables={{ name }}
          onDeleted={() => void navigate('/')}
        />
      )}
      {may('updateDataset') && (
        <DialogButton label="Edit this dataset" title="Edit this dataset" icon="edit" compact>
          {(close) => <EditDataset dataset={dataset} onDone={close} />}
        </DialogButton>
      )}
      {mayChange && (
        <Link className="button primary" to={`/new?${new URLSearchParams({ dataset: name })}`}>
          <Icon name="play" />
          Analyse
        </Link>
      )}
      <Downloads files={dataset.downloads} />
    </>
  );
  return (
    <>
      <PageHeader kicker={study ? `Dataset · ${study.name}` : 'Dataset'} title={name} actions={actions}>
        <p>{description}</p>
        <p>{facts.filter(Boolean).join(' · ')}</p>
      </PageHeader>
      <Tabs
        views={{
          Overview: sampleCount > 1 && <Overview dataset={name} />,
          Samples: <Samples dataset={name} />,
          Gene: <FindGene dataset={name} firstRow={dataset.rows.nodes[0].label} />,
          Runs: (
            <div className="card">
              <RunList filter={{ dataset: name }} more />
            </div>
          ),
          Source: <Source dataset={dataset} />,
        }}
      />
    </>
  );
}
