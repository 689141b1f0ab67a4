import type { AnalysisDescription } from '../AnalysisDescription.js';
import { QualityForm } from './QualityForm.js';
import { QualityView } from './QualityView.js';

export const quality: AnalysisDescription = {
  name: 'Quality check',
  topic: 'Look for patterns',
  question: 'Do the samples look alike, and which stand out?',
  needs: ['datasets'],
  Form: QualityForm,
  View: QualityView,
  emblem: [
    ['guide', 1, 'M16 12v36M28 10v38M40 13v36M52 11v37M64 7v34'],
    ['first', 6, 'M16 25v11M28 24v11M40 26v11M52 24v12'],
    ['second', 6, 'M64 16v11'],
  ],
};
