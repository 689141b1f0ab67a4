import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { formAddress } from '../addresses.js';
import { useAnalyses } from '../analyses/AnalysisDescription.js';
import { useSession } from '../api/Session.js';
import { NotFound } from '../frame/NotFound.js';
import { PageHeader } from '../frame/PageHeader.js';
import { Boundary } from '../parts/Boundary.js';
import { Downloads } from '../parts/Downloads.js';
import { Icon } from '../parts/Icon.js';
import { DatasetLink } from '../parts/links.js';
import { Notice } from '../parts/Notice.js';
import { formatMoment } from '../wording.js';
import { DeleteRun } from './DeleteRun.js';
import { MethodsCard } from './MethodsCard.js';
import { EditRun, Star } from './RunLabels.js';
import { RunState, useLiveRun } from './RunState.js';

export function RunPage(): ReactNode {
  const analyses = useAnalyses();
  const run = useLiveRun(useParams().id!);
  const { mayChange } = useSession();
  if (!run) return <NotFound what="run" />;

  const { name, View } = analyses[run.analysis];
  const actions = (
    <>
      <Star run={run} />
      <EditRun run={run} />
      <DeleteRun id={run.id} />
      {mayChange && (
        <Link className="button" to={formAddress(run.analysis, { like: run.id })}>
          <Icon name="edit" />
          Change settings
        </Link>
      )}
      <Downloads files={run.downloads} />
    </>
  );
  return (
    <>
      <PageHeader kicker={name} title={run.title} actions={actions}>
        <p>
          {run.dataset && (
            <>
              Dataset <DatasetLink name={run.dataset.name} /> ·{' '}
            </>
          )}
          {run.annotations && `Annotations ${run.annotations.name} (${run.annotations.ontology.name}) · `}
          {formatMoment(run.provenance.createdAt)}
          {run.startedBy && ` · Started by ${run.startedBy}`}
        </p>
        {run.note && <p className="run-note">{run.note}</p>}
      </PageHeader>
      {run.outdated && (
        <Notice tone="warning" title="This run is outdated">
          Its samples' attributes, its method or a run that it builds on have changed since. It still shows what was
          found then.
        </Notice>
      )}
      <RunState run={run}>
        <Boundary>
          <View />
        </Boundary>
        <MethodsCard />
      </RunState>
    </>
  );
}
