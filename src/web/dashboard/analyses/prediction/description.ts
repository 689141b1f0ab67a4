import type { AnalysisDescription } from '../AnalysisDescription.js';
import { PredictionForm } from './PredictionForm.js';
import { PredictionView } from './PredictionView.js';

export const prediction: AnalysisDescription = {
  name: 'Prediction',
  topic: 'Classify samples',
  question: 'What does a forest say of samples from elsewhere?',
  needs: ['datasets'],
  Form: PredictionForm,
  View: PredictionView,
  emblem: [
    ['second', 7, 'M16 14v2M28 14v5M40 14v9M52 14v22M64 14v26'],
    ['first', 7, 'M16 25v21M28 28v18M40 32v14M52 45v1'],
  ],
};
