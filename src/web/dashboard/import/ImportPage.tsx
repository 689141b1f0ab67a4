import type { ReactNode } from 'react';
import { PageHeader } from '../frame/PageHeader.js';
import { Tabs } from '../parts/Tabs.js';
import { DatasetImport } from './DatasetImport.js';
import { ReferenceImport } from './ReferenceImport.js';

export function ImportPage(): ReactNode {
  return (
    <>
      <PageHeader title="Import">Files go to this server only. An import stores everything or nothing.</PageHeader>
      <Tabs
        views={{
          Expression: <DatasetImport />,
          Results: <ReferenceImport kind="results" />,
          'GO release': <ReferenceImport kind="ontology" />,
          Annotations: <ReferenceImport kind="annotations" />,
          'Gene sets': <ReferenceImport kind="collection" />,
          Orthologues: <ReferenceImport kind="orthologues" />,
        }}
      />
    </>
  );
}
