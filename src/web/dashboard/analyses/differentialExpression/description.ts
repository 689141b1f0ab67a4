import { type AnalysisDescription, dots } from '../AnalysisDescription.js';
import { DifferentialForm } from './DifferentialForm.js';
import { DifferentialView } from './DifferentialView.js';

export const differentialExpression: AnalysisDescription = {
  name: 'Differential expression',
  topic: 'Compare groups',
  question: 'Which genes differ between groups?',
  needs: ['datasets'],
  takesGenes: true,
  Form: DifferentialForm,
  View: DifferentialView,
  emblem: [
    ['guide', 4, dots('40,50 35,46 45,46 32,41 48,41 38,42 43,40')],
    ['first', 4, dots('28,34 22,29 29,26 20,20 14,13')],
    ['second', 4, dots('52,34 57,28 51,25 61,21 58,15 67,10')],
  ],
};
