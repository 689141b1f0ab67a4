import type { AnalysisDescription } from './AnalysisDescription.js';
import * as descriptions from './list.js';

/** Loads a part of every analysis. They take turns, since Jest cannot link modules that are imported at once. */
export async function fromEachAnalysis<Part>(
  load: (description: AnalysisDescription, query: string) => Promise<Part>,
): Promise<Part[]> {
  const parts: Part[] = [];
  for (const [query, description] of Object.entries(descriptions)) parts.push(await load(description, query));
  return parts;
}
