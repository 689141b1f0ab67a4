import type { AnalysisDescription } from '../AnalysisDescription.js';
import { command } from './command.js';

export const description: AnalysisDescription = {
  command,
  method: async () => (await import('./matching.js')).matching,
  resolvers: () => import('./resolvers.js'),
  downloads: () => import('./tables.js'),
};
