import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { runAddress } from '../addresses.js';
import { useAnalyses } from '../analyses/AnalysisDescription.js';
import { useFreshAnswer } from '../api/useAnswer.js';
import { type RunFilter, RunsDocument, type RunsQuery, type RunSummaryFragment } from '../generated/operations.js';
import { Boundary } from '../parts/Boundary.js';
import { formatMoment } from '../wording.js';
import { Star } from './RunLabels.js';
import { StatusBadge } from './StatusBadge.js';
import { isUnfinished } from './statuses.js';

function RunItem({ run }: { run: RunSummaryFragment }): ReactNode {
  const analyses = useAnalyses();
  return (
    <li>
      <div>
        <Link to={runAddress(run.id)}>{run.title}</Link>
        <small>
          {analyses[run.analysis].name} · {formatMoment(run.provenance.createdAt)}
          {run.startedBy && ` · ${run.startedBy}`}
        </small>
        {run.note && <small className="run-note">{run.note}</small>}
      </div>
      <div className="actions">
        <StatusBadge {...run} />
        <Star run={run} />
      </div>
    </li>
  );
}

interface Props {
  filter?: RunFilter;
  first?: number;
  after?: string | null;
}

/** Runs, newest first, kept up to date while one of them is unfinished. */
export function useRuns({ filter = {}, first = 25, after }: Props): RunsQuery['runs'] {
  return useFreshAnswer(
    RunsDocument,
    { filter, first, after },
    { pollWhile: ({ runs }) => runs.nodes.some(isUnfinished) },
  ).runs;
}

/** With `more`, it offers to go on past its first page. */
export function RunList({ more, ...page }: Props & { more?: boolean }): ReactNode {
  const [continued, setContinued] = useState(false);
  const runs = useRuns(page);
  if (runs.totalCount === 0) return <p className="nothing">There is no run yet.</p>;
  return (
    <>
      <ul className="list">
        {runs.nodes.map((run) => (
          <RunItem key={run.id} run={run} />
        ))}
      </ul>
      {continued ? (
        <Boundary>
          <RunList filter={page.filter} after={runs.pageInfo.endCursor} more />
        </Boundary>
      ) : (
        more && runs.pageInfo.hasNextPage && <button onClick={() => setContinued(true)}>Show older runs</button>
      )}
    </>
  );
}
