import { unquotedText } from './cellText.js';
import { inChunks } from './inChunks.js';
import type { Sequence } from './Table.js';

export interface NamedGenes {
  name: string;
  description: string | null;
  genes: string[];
}

/** Gene sets as GMT. A gene is listed once, and an empty set, which readers of GMT refuse, is left out. */
export function writeGmt(sets: Sequence<NamedGenes>): AsyncIterable<string> {
  return inChunks('', sets, ({ name, description, genes }) =>
    genes.length === 0 ? '' : `${[name, description || 'na', ...new Set(genes)].map(unquotedText).join('\t')}\n`,
  );
}
