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
  lists.forEach((list, index) => edges.set(list, starts[index]));

  const latestGene = new Int32Array(termCount).fill(-1);
  const queue = new Int32Array(termCount + 1);
  const sizes = new Int32Array(termCount);
  const reachedByGene = termsOfGene.map((_, gene) => {
    let count = 1;
    queue[0] = termCount + gene;
    for (let next = 0; next < count; next++) {
      for (let edge = starts[queue[next]], end = starts[queue[next] + 1]; edge < end; edge++) {
        const term = edges[edge];
        if (latestGene[term] === gene) continue;
        latestGene[term] = gene;
        sizes[term]++;
        queue[count++] = term;
      }
    }
    return queue.slice(1, count);
  });

  const cursors = new Int32Array(termCount + 1);
  sizes.forEach((size, term) => (cursors[term + 1] = cursors[term] + size));
  const members = new Int32Array(cursors[termCount]);
  reachedByGene.forEach((terms, gene) => {
    for (let index = 0; index < terms.length; index++) members[cursors[terms[index]]++] = gene;
  });
  return Array.from(sizes, (size, term) => members.slice(cursors[term] - size, cursors[term]));
}
