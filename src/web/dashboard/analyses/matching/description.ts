import { type AnalysisDescription, dots } from '../AnalysisDescription.js';
import { MatchingForm } from './MatchingForm.js';
import { MatchingView } from './MatchingView.js';

export const matching: AnalysisDescription = {
  name: 'Matching',
  topic: 'Look across studies',
  question: 'Did two runs find the same sets of genes?',
  needs: ['datasets'],
  Form: MatchingForm,
  View: MatchingView,
  emblem: [
    ['guide', 1.5, 'M20 14 60 30M20 30 60 14M20 46h40'],
    ['first', 9, dots('20,14 20,30 20,46')],
    ['second', 9, dots('60,14 60,30 60,46')],
  ],
};
