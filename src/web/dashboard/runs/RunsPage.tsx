import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useChoice } from '../addresses.js';
import { kindsOf, useAnalyses } from '../analyses/AnalysisDescription.js';
import { PageHeader } from '../frame/PageHeader.js';
import type { Analysis, RunStatus } from '../generated/operations.js';
import { Boundary } from '../parts/Boundary.js';
import { Picker } from '../parts/Picker.js';
import { useCatalog } from '../start/useCatalog.js';
import { RunList } from './RunList.js';
import { STATUS_NAMES } from './statuses.js';

export function RunsPage(): ReactNode {
  const analyses = useAnalyses();
  const { datasets } = useCatalog();
  const [analysis, setAnalysis] = useChoice('analysis');
  const [dataset, setDataset] = useChoice('dataset');
  const [status, setStatus] = useChoice('status');
  const [starred, setStarred] = useChoice('starred');
  const filter = {
    starred: starred ? true : null,
    dataset,
    analysis: analysis ? [analysis as Analysis] : null,
    status: status ? [status as RunStatus] : null,
  };
  const picker = (
    label: string,
    value: string | null,
    choose: typeof setStatus,
    options: [string, string][],
  ): ReactNode => (
    <Picker
      label={label}
      options={new Map([['', 'Any'], ...options])}
      value={value ?? ''}
      onChange={(next) => choose(next || null)}
    />
  );

  return (
    <>
      <PageHeader
        title="Runs"
        actions={
          <Link className="button" to="/runs/report">
            Report of starred runs
          </Link>
        }
      >
        Every analysis that was asked for is stored, and asking again gives the same run.
      </PageHeader>
      <div className="card">
        <div className="controls">
          {picker(
            'Analysis',
            analysis,
            setAnalysis,
            kindsOf(analyses).map((kind) => [kind, analyses[kind].name]),
          )}
          {picker(
            'Dataset',
            dataset,
            setDataset,
            datasets.map(({ name }) => [name, name]),
          )}
          {picker('State', status, setStatus, Object.entries(STATUS_NAMES))}
          {picker('Stars', starred, setStarred, [['yes', 'Starred']])}
        </div>
        <Boundary key={JSON.stringify(filter)}>
          <RunList filter={filter} more />
        </Boundary>
      </div>
    </>
  );
}
