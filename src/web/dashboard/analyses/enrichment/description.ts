import { type AnalysisDescription, dots } from '../AnalysisDescription.js';
import { EnrichmentForm } from './EnrichmentForm.js';
import { EnrichmentView } from './EnrichmentView.js';

export const enrichment: AnalysisDescription = {
  name: 'Enrichment',
  topic: 'Compare groups',
  question: 'Which GO terms hold more of the changed genes than chance would?',
  needs: ['annotationSets'],
  Form: EnrichmentForm,
  View: EnrichmentView,
  emblem: [
    ['guide', 2.5, 'M10 13h22M16 24h16M12 35h20M20 46h12'],
    ['first', 10, dots('65,13')],
    ['first', 8, dots('55,24')],
    ['third', 7, dots('58,35')],
    ['second', 5, dots('45,46')],
  ],
};
