import { type AnalysisDescription, dots } from '../AnalysisDescription.js';
import { ClassificationForm } from './ClassificationForm.js';
import { ClassificationView } from './ClassificationView.js';

export const classification: AnalysisDescription = {
  name: 'Classification',
  topic: 'Classify samples',
  question: 'How well can a random forest tell the groups apart?',
  needs: ['datasets'],
  takesGenes: true,
  Form: ClassificationForm,
  View: ClassificationView,
  emblem: [
    ['guide', 1.5, 'M40 11 25 29 16 47M25 29l9 18M40 11l15 18-9 18M55 29l9 18'],
    ['guide', 6, dots('40,11 25,29 55,29')],
    ['first', 8, dots('16,47 46,47')],
    ['second', 8, dots('34,47 64,47')],
  ],
};
