import { parseHTML } from 'linkedom/worker';
import type { ReactNode } from 'react';
import { prerender } from 'react-dom/static.edge';
import { StaticRouter } from 'react-router';
import { type Client, Provider } from 'urql';
import { KnownAnalyses } from '../dashboard/analyses/AnalysisDescription.js';
import { ANALYSES } from '../dashboard/analyses/list.js';
import { SessionContext } from '../dashboard/api/Session.js';
import { type Drawable, FigureGatherer } from '../dashboard/figures/Figure.js';
import { OtherRun, useRun } from '../dashboard/runs/RunScope.js';

interface RenderedView {
  /** In the order of the page. */
  figures: Drawable[];
  /** What the address calls each of the run's views. */
  views: string[];
  /** What kept a part of it from being shown. */
  errors: unknown[];
}

const READER = {
  viewer: { name: null, role: 'READER' as const, mutations: [] },
  mayChange: false,
  may: () => false,
  signOut() {},
};

function Result(): ReactNode {
  const { View } = ANALYSES[useRun().analysis];
  return <View />;
}

/** Renders a run's result as the dashboard would at an address with these choices, once all its data has come. */
export async function renderView(client: Client, runId: string, choices: URLSearchParams): Promise<RenderedView> {
  // A component is rendered again for each answer that it waits for, so only the marks left in the page count.
  const gathered: Drawable[] = [];
  const errors: unknown[] = [];
  const { prelude } = await prerender(
    <StaticRouter location={{ search: `?${choices}` }}>
      <Provider value={client}>
        <SessionContext value={READER}>
          <KnownAnalyses value={ANALYSES}>
            <FigureGatherer value={(figure) => gathered.push(figure) - 1}>
              <OtherRun id={runId}>
                <Result />
              </OtherRun>
            </FigureGatherer>
          </KnownAnalyses>
        </SessionContext>
      </Provider>
    </StaticRouter>,
    // React would move a long part to the page's end, for a script to put back.
    { onError: (error) => void errors.push(error), progressiveChunkSize: Infinity },
  );
  const page = parseHTML(`<main>${await new Response(prelude).text()}</main>`).document;
  const valuesOf = (selector: string, attribute: string): string[] =>
    [...page.querySelectorAll(selector)].map((element) => element.getAttribute(attribute)!);
  return {
    figures: valuesOf('[data-figure]', 'data-figure').map((mark) => gathered[Number(mark)]),
    views: valuesOf('.tabs a', 'href').map((href) => new URLSearchParams(href.split('?')[1]).get('view')!),
    errors,
  };
}
