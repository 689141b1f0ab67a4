import { type AnalysisDescription, dots } from '../AnalysisDescription.js';
import { ComparisonForm } from './ComparisonForm.js';
import { ComparisonView } from './ComparisonView.js';

export const comparison: AnalysisDescription = {
  name: 'Comparison',
  topic: 'Look across studies',
  question: 'Which terms and genes replicate in several studies?',
  needs: ['annotationSets'],
  Form: ComparisonForm,
  View: ComparisonView,
  emblem: [
    ['guide', 1, 'M14 52 66 8'],
    ['guide', 4, dots('36,28 44,33 39,36 42,25 33,33 47,28')],
    ['second', 4.5, dots('54,15 58,20 64,12')],
    ['first', 4.5, dots('24,40 26,47 17,46')],
  ],
};
