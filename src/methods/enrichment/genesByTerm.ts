/**
 * The genes of each term, ascending and each once, after every annotation has passed up to all the term's ancestors
 * (the Gene Ontology's true path rule). Genes and terms are indexes; `parentsOfTerm` holds only the edges to follow.
 */
export function genesByTerm(
  termsOfGene: readonly (readonly number[])[],
  parentsOfTerm: readonly (readonly number[])[],
): Int32Array[] {
  const termCount = parentsOfTerm.length;
  // Each term's parents, then each gene's own terms, as stretches of one array.
  const lists = [...parentsOfTerm, ...termsOfGene];
  const starts = new Int32Array(lists.length + 1);
  lists.forEach((list, index) => (starts[index + 1] = starts[index] + list.length));
  const edges = new Int32Array(starts[lists.length]);
  lists.forEach((list, index) => list.forEach((term, place) => (edges[starts[index] + place] = term)));

  const latestGene = new Int32Array(termCount).fill(-1);
  const sizes = new Int32Array(termCount);
  // Each gene, as its own list, and then the terms that it reaches.
  let reached = new Int32Array(2 * (termCount + 1));
  let count = 0;
  for (let gene = 0; gene < termsOfGene.length; gene++) {
    if (count + termCount + 1 > reached.length) {
      const longer = new Int32Array(2 * reached.length);
      longer.set(reached);
      reached = longer;
    }
    reached[count] = termCount + gene;
    for (let next = count++; next < count; next++) {
      for (let edge = starts[reached[next]], end = starts[reached[next] + 1]; edge < end; edge++) {
        const term = edges[edge];
        if (latestGene[term] === gene) continue;
        latestGene[term] = gene;
        sizes[term]++;
        reached[count++] = term;
      }
    }
  }

  const cursors = new Int32Array(termCount + 1);
  sizes.forEach((size, term) => (cursors[term + 1] = cursors[term] + size));
  const members = new Int32Array(cursors[termCount]);
  for (let next = 0, gene = 0; next < count; next++) {
    if (reached[next] >= termCount) gene = reached[next] - termCount;
    else members[cursors[reached[next]]++] = gene;
  }
  const none = new Int32Array();
  return Array.from(sizes, (size, term) => (size > 0 ? members.slice(cursors[term] - size, cursors[term]) : none));
}
