import { type AnalysisDescription, dots } from '../AnalysisDescription.js';
import { ReplicationForm } from './ReplicationForm.js';
import { ReplicationView } from './ReplicationView.js';

export const replication: AnalysisDescription = {
  name: 'Replication',
  topic: 'Look across studies',
  question: 'Do biclusters or subclasses hold together in other data?',
  needs: ['datasets'],
  Form: ReplicationForm,
  View: ReplicationView,
  emblem: [
    ['guide', 5, 'M14 14h12M14 25h9M14 36h14M14 47h11'],
    ['first', 7, dots('64,14 55,25 48,36')],
    ['second', 7, dots('20,47')],
  ],
};
