import type { Analysis, RunStatus } from '../generated/operations.js';

const [GROUPS, PATTERNS, FORESTS, ACROSS] = [
  'Compare groups',
  'Look for patterns',
  'Classify samples',
  'Look across studies',
];

/** Every kind of run, in the order in which the dashboard offers them. */
export const ANALYSES: Record<Analysis, { name: string; topic: string; question: string }> = {
  DIFFERENTIAL_EXPRESSION: {
    name: 'Differential expression',
    topic: GROUPS,
    question: 'Which genes differ between groups?',
  },
  ENRICHMENT: {
    name: 'Enrichment',
    topic: GROUPS,
    question: 'Which GO terms hold more of the changed genes than chance would?',
  },
  QUALITY: { name: 'Quality check', topic: PATTERNS, question: 'Do the samples look alike, and which stand out?' },
  PRECLUSTERING: {
    name: 'Preclustering',
    topic: PATTERNS,
    question: 'Which parts of each GO class move together, and when?',
  },
  BICLUSTERING: {
    name: 'Biclustering',
    topic: PATTERNS,
    question: 'Which genes move together in only some of the samples?',
  },
  CLASSIFICATION: {
    name: 'Classification',
    topic: FORESTS,
    question: 'How well can a random forest tell the groups apart?',
  },
  GENE_SELECTION: {
    name: 'Gene selection',
    topic: FORESTS,
    question: 'Do the genes of enriched terms suffice to tell the groups apart?',
  },
  PREDICTION: { name: 'Prediction', topic: FORESTS, question: 'What does a forest say of samples from elsewhere?' },
  COMPARISON: { name: 'Comparison', topic: ACROSS, question: 'Which terms and genes replicate in several studies?' },
  REPLICATION: {
    name: 'Replication',
    topic: ACROSS,
    question: 'Do biclusters or subclasses hold together in other data?',
  },
  MATCHING: { name: 'Matching', topic: ACROSS, question: 'Did two runs find the same sets of genes?' },
  RELEASE_COMPARISON: {
    name: 'Release comparison',
    topic: ACROSS,
    question: 'How does an enrichment change with the GO release, and why?',
  },
};

export const ANALYSIS_KINDS = Object.keys(ANALYSES) as Analysis[];

export const STATUS_NAMES: Record<RunStatus, string> = {
  QUEUED: 'Waiting',
  RUNNING: 'Running',
  SUCCEEDED: 'Finished',
  FAILED: 'Failed',
  CANCELLED: 'Cancelled',
};

export function isUnfinished({ status }: { status: RunStatus }): boolean {
  return status === 'QUEUED' || status === 'RUNNING';
}
