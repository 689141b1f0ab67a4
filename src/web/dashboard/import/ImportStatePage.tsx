import { type ReactNode, useEffect } from 'react';
import { Link, useParams } from 'react-router';
import { useClient } from 'urql';
import { datasetAddress, formAddress } from '../addresses.js';
import { NotFound } from '../frame/NotFound.js';
import { PageHeader } from '../frame/PageHeader.js';
import { CatalogDocument } from '../generated/operations.js';
import { Notes, Notice } from '../parts/Notice.js';
import { ImportState, useLiveImport } from './ImportState.js';

export function ImportStatePage(): ReactNode {
  const task = useLiveImport(useParams().id!);
  const client = useClient();
  // The forms start from the cached catalog, which must have what has just come in.
  useEffect(() => {
    if (task?.status === 'SUCCEEDED')
      void client.query(CatalogDocument, {}, { requestPolicy: 'network-only' }).toPromise();
  }, [client, task?.status]);
  if (!task) return <NotFound what="import" />;

  const { kind, name, report } = task;
  const [next, label] =
    kind === 'DATASET'
      ? [datasetAddress(name), 'Open the dataset']
      : kind === 'ONTOLOGY'
        ? ['/import?view=annotations', 'Import annotations']
        : kind === 'RESULTS'
          ? [formAddress('ENRICHMENT', { results: name }), 'Find its terms']
          : ['/new', 'Start an analysis'];
  const action = (
    <Link className="button primary" to={next}>
      {label}
    </Link>
  );
  return (
    <>
      <PageHeader kicker="Import" title={name} />
      <ImportState task={task} />
      {report && (
        <>
          <Notice tone="success" title="Imported" action={action}>
            {report.summary}
          </Notice>
          <Notes notes={report.notes} />
        </>
      )}
    </>
  );
}
