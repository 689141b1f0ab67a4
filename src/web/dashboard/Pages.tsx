import type { ReactNode } from 'react';
import { Outlet, Route, Routes } from 'react-router';
import { useSession } from './api/Session.js';
import { DatasetPage } from './dataset/DatasetPage.js';
import { ChooseAnalysisPage, FormPage } from './forms/FormPage.js';
import { Frame } from './frame/Frame.js';
import { NotFound } from './frame/NotFound.js';
import { ImportPage } from './import/ImportPage.js';
import { ImportStatePage } from './import/ImportStatePage.js';
import { GenePage } from './lookUp/GenePage.js';
import { SearchPage } from './lookUp/SearchPage.js';
import { TermPage } from './lookUp/TermPage.js';
import { Empty } from './parts/Card.js';
import { ReportPage } from './report/ReportPage.js';
import { RunPage } from './runs/RunPage.js';
import { RunsPage } from './runs/RunsPage.js';
import { StartPage } from './start/StartPage.js';

function ForAnalysts(): ReactNode {
  if (useSession().mayChange) return <Outlet />;
  return (
    <Empty title="Your token is a reader's">
      <title>For analysts · Ontomics</title>
      It shows all that is stored, and starts nothing. Ask whoever runs this server for an analyst's token.
    </Empty>
  );
}

/** The server sends the dashboard for these addresses only; see its pageRoutes.ts. */
export function Pages(): ReactNode {
  return (
    <Routes>
      <Route element={<Frame />}>
        <Route index element={<StartPage />} />
        <Route path="datasets/:name" element={<DatasetPage />} />
        <Route path="runs" element={<RunsPage />} />
        <Route path="runs/report" element={<ReportPage />} />
        <Route path="runs/:id" element={<RunPage />} />
        <Route path="genes/:annotations/:identifier" element={<GenePage />} />
        <Route path="terms/:ontology/:accession" element={<TermPage />} />
        <Route path="search" element={<SearchPage />} />
        <Route path="imports/:id" element={<ImportStatePage />} />
        <Route element={<ForAnalysts />}>
          <Route path="import" element={<ImportPage />} />
          <Route path="new" element={<ChooseAnalysisPage />} />
          <Route path="new/:analysis" element={<FormPage />} />
        </Route>
        <Route path="*" element={<NotFound what="page" />} />
      </Route>
    </Routes>
  );
}
