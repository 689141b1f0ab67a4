import { type ReactNode, useRef } from 'react';
import { useChoice } from '../addresses.js';
import { useAnalyses } from '../analyses/AnalysisDescription.js';
import { useAction } from '../api/useAction.js';
import { PageHeader } from '../frame/PageHeader.js';
import { Boundary } from '../parts/Boundary.js';
import { Empty } from '../parts/Card.js';
import { Icon } from '../parts/Icon.js';
import { ErrorNotice } from '../parts/Notice.js';
import { Picker } from '../parts/Picker.js';
import { describeRun } from '../runs/describeRun.js';
import { MethodsCard } from '../runs/MethodsCard.js';
import { useRuns } from '../runs/RunList.js';
import { OtherRun, useRun } from '../runs/RunScope.js';
import { fileName, saveFile } from '../saveFile.js';
import { useCatalog } from '../start/useCatalog.js';
import { counted, formatMoment } from '../wording.js';
import { reportFile } from './reportFile.js';

const MOST_RUNS = 20;

function Section(): ReactNode {
  const run = useRun();
  const { name, View } = useAnalyses()[run.analysis];
  return (
    <article className="stack">
      <header>
        <p className="kicker">
          {[name, formatMoment(run.provenance.createdAt), run.startedBy].filter(Boolean).join(' · ')}
        </p>
        <h2>{describeRun(run)}</h2>
        {run.note && <p className="run-note">{run.note}</p>}
      </header>
      <View />
      <MethodsCard />
    </article>
  );
}

async function whenLoaded(shown: HTMLElement): Promise<void> {
  while (shown.isConnected && shown.querySelector('.loading')) await new Promise((resolve) => setTimeout(resolve, 100));
  if (!shown.isConnected) throw new Error('The report was changed while it was being saved.');
  if (shown.querySelector('[role=alert]')) throw new Error('A result could not be shown, so nothing was saved.');
}

export function ReportPage(): ReactNode {
  const studies = new Set(useCatalog().datasets.flatMap(({ study }) => study?.name ?? []));
  const [study, setStudy] = useChoice('study');
  const { nodes, totalCount } = useRuns({ filter: { study, starred: true, status: ['SUCCEEDED'] }, first: MOST_RUNS });
  const holder = useRef<HTMLDivElement>(null);
  const saving = useAction();
  const title = study ? `Report on ${study}` : 'Report';

  async function save(shown: HTMLElement): Promise<void> {
    await whenLoaded(shown);
    saveFile(reportFile(title, shown), fileName(title, 'html'));
  }

  const actions = (
    <>
      <Picker
        label="Study"
        options={new Map([['', 'Any'], ...[...studies].map((name) => [name, name] as const)])}
        value={study ?? ''}
        onChange={(next) => setStudy(next || null)}
      />
      <button
        className="primary"
        disabled={saving.busy || totalCount === 0}
        onClick={() => saving.perform(() => save(holder.current!))}
      >
        <Icon name="download" />
        Save as HTML
      </button>
    </>
  );
  return (
    <>
      <PageHeader title={title} actions={actions}>
        The starred results, oldest first, as one file that opens without a server.
        {totalCount > MOST_RUNS && ` It holds the newest ${MOST_RUNS} of ${counted(totalCount, 'result')}.`}
      </PageHeader>
      <ErrorNotice error={saving.error} />
      {totalCount === 0 && <Empty title="No result is starred">Star the runs that the report should hold.</Empty>}
      {/* Views keep their choices in the address, which all of them would share here. */}
      <div className="report stack" ref={holder} key={study} inert>
        {nodes.toReversed().map(({ id }) => (
          <Boundary key={id}>
            <OtherRun id={id}>
              <Section />
            </OtherRun>
          </Boundary>
        ))}
      </div>
    </>
  );
}
