import type { AnalysisDescription } from '../AnalysisDescription.js';
import { BiclusteringForm } from './BiclusteringForm.js';
import { BiclusteringView } from './BiclusteringView.js';

export const biclustering: AnalysisDescription = {
  name: 'Biclustering',
  topic: 'Look for patterns',
  question: 'Which genes move together in only some of the samples?',
  needs: ['datasets'],
  takesGenes: true,
  findsSets: true,
  Form: BiclusteringForm,
  View: BiclusteringView,
  emblem: [
    ['first', 1.8, 'M10 30l12-16 12 12 12-15 12 17 12-10M10 38l12-15 12 11 12-14 12 16 12-9'],
    ['second', 1.8, 'M10 48l12-16 12 12 12-15 12 17 12-10'],
  ],
};
