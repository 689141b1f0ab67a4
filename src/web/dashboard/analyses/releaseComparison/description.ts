import type { AnalysisDescription } from '../AnalysisDescription.js';
import { ReleaseComparisonForm } from './ReleaseComparisonForm.js';
import { ReleasesView } from './ReleasesView.js';

export const releaseComparison: AnalysisDescription = {
  name: 'Release comparison',
  topic: 'Look across studies',
  question: 'How does an enrichment change with the GO release, and why?',
  needs: ['annotationSets'],
  Form: ReleaseComparisonForm,
  View: ReleasesView,
  emblem: [
    ['guide', 1.5, 'M20 9v42M60 9v42M20 16l40-2M20 34l40 2'],
    ['first', 2.5, 'M20 23 60 46'],
    ['second', 2.5, 'M20 45 60 23'],
  ],
};
