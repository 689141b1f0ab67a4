import { type DocumentNode, isExecutableDefinitionNode, type SelectionSetNode } from 'graphql';
import { sum } from '../../base/collections.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { readSettings } from '../../base/settings.js';
import { argumentText, type Fragments, mergeSelections, type SelectedField } from '../../resolving/mergeSelections.js';
import { pastLimit } from '../../resolving/pastLimit.js';

/** About a second of validation, which nothing can interrupt. */
const MAX_COMPARISONS = 1_000_000;
const CHARACTERS_PER_COMPARISON = 20;

/** Validation compares the fields of one name in pairs, by their arguments, once for each fragment around them. */
function countComparisons(namesakes: SelectedField[]): number {
  const sizes = namesakes.map(({ node }) => 1 + argumentText(node).length / CHARACTERS_PER_COMPARISON);
  const repeated = sum(sizes.map((size, index) => size * (1 + namesakes[index].nesting)));
  return namesakes.length + (namesakes.length - 1) * repeated;
}

/** Limits depth and aliases, with fragments spread out, and the work of validating the document. */
export function requireModestShape({ definitions }: DocumentNode, fragments: Fragments): void {
  const { maxDepth, maxAliases } = readSettings();
  let comparisons = 0;
  const compare = (count: number): void => {
    if ((comparisons += count) <= MAX_COMPARISONS) return;
    throw new OntomicsError('TOO_LARGE', 'The query repeats its fields or fragments too often to be checked.');
  };

  const countAliases = (parents: { selectionSet?: SelectionSetNode }[], depth: number): number => {
    const { fields, fragmentCount } = mergeSelections(parents, fragments);
    if (fields.size > 0 && depth > maxDepth) throw pastLimit('maxDepth', 'Fields may be nested to a depth of %.');
    compare(fragmentCount * (fragmentCount + fields.size));
    let aliases = 0;
    for (const namesakes of fields.values()) {
      compare(countComparisons(namesakes));
      const nodes = namesakes.map(({ node }) => node);
      aliases += Number(nodes.some(({ alias }) => alias)) + countAliases(nodes, depth + 1);
      if (aliases > maxAliases) throw pastLimit('maxAliases', 'The most aliases that a query may have is %.');
    }
    return aliases;
  };
  for (const definition of definitions.filter(isExecutableDefinitionNode)) countAliases([definition], 1);
}
