import { type AnalysisDescription, dots } from '../AnalysisDescription.js';
import { PreclusteringForm } from './PreclusteringForm.js';
import { PreclusteringView } from './PreclusteringView.js';

export const preclustering: AnalysisDescription = {
  name: 'Preclustering',
  topic: 'Look for patterns',
  question: 'Which parts of each GO class move together, and when?',
  needs: ['datasets', 'annotationSets'],
  takesGenes: true,
  findsSets: true,
  Form: PreclusteringForm,
  View: PreclusteringView,
  emblem: [
    ['guide', 1, 'M8 32h64M34 8v44'],
    ['first', 4, dots('30,30 37,35 27,37 39,27 22,28 31,22 44,33')],
    ['second', 5, dots('58,17 66,22 63,11 14,46')],
  ],
};
