import type { AnalysisDescription } from '../AnalysisDescription.js';
import { GeneSelectionForm } from './GeneSelectionForm.js';
import { SelectionView } from './SelectionView.js';

export const geneSelection: AnalysisDescription = {
  name: 'Gene selection',
  topic: 'Classify samples',
  question: 'Which few genes of enriched terms suffice to tell the groups apart?',
  needs: ['datasets', 'annotationSets'],
  Form: GeneSelectionForm,
  View: SelectionView,
  emblem: [
    ['first', 2, 'M18 24a14 14 0 1 0 28 0 14 14 0 1 0-28 0'],
    ['second', 2, 'M34 24a14 14 0 1 0 28 0 14 14 0 1 0-28 0'],
    ['third', 2, 'M26 37a14 14 0 1 0 28 0 14 14 0 1 0-28 0'],
  ],
};
