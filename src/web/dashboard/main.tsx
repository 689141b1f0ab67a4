import '@fontsource-variable/inter';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { CombinedError } from 'urql';
import { takeKeysFromLinks } from '../token.js';
import { KnownAnalyses } from './analyses/AnalysisDescription.js';
import { ANALYSES } from './analyses/list.js';
import { Session } from './api/Session.js';
import { hasDrafts } from './forms/useDraft.js';
import { startTheme } from './frame/theme.js';
import { Pages } from './Pages.js';
import './styles/base.css';
import './styles/frame.css';
import './styles/controls.css';
import './styles/content.css';
import './styles/table.css';
import './styles/figure.css';
import './styles/pages.css';

takeKeysFromLinks();
startTheme();
addEventListener('beforeunload', (event) => hasDrafts() && event.preventDefault());
// A browser refuses a form without a word if the invalid field is folded away.
addEventListener('invalid', ({ target }) => (target as Element).closest('details')?.setAttribute('open', ''), true);

createRoot(document.getElementById('dashboard')!, {
  // What the API refuses is shown where it happened, and is no fault of the page.
  onCaughtError: (error) => error instanceof CombinedError || console.error(error),
}).render(
  <BrowserRouter>
    {/* It shows while a page loads; React puts a page's own title before it. */}
    <title>Ontomics</title>
    <Session>
      <KnownAnalyses value={ANALYSES}>
        <Pages />
      </KnownAnalyses>
    </Session>
  </BrowserRouter>,
);
