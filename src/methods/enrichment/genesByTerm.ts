/**
 * The genes of each term, ascending and each once, after every annotation has passed up to all the term's ancestors
 * (the Gene Ontology's true path rule). Genes and terms are indexes; `parentsOfTerm` holds only the edges to follow.
 */
export function genesByTerm(
  termsOfGene: readonly (readonly number[])[],
  parentsOfTerm: readonly (readonly number[])[],
): Int32Array[] {
  const termCount = parentsOfTerm.length;
  const isReached = new Uint8Array(termCount);
  const queue = new Int32Array(termCount);
  const sizes = new Int32Array(termCount);

  const reachedByGene = termsOfGene.map((direct) => {
    let count = 0;
    for (let next = -1; next < count; next++) {
      for (const term of next < 0 ? direct : parentsOfTerm[queue[next]]) {
        if (isReached[term]) continue;
        isReached[term] = 1;
        sizes[term]++;
        queue[count++] = term;
      }
    }
    for (let index = 0; index < count; index++) isReached[queue[index]] = 0;
    return queue.slice(0, count);
  });

  const members = Array.from(sizes, (size) => new Int32Array(size));
  const filled = new Int32Array(termCount);
  reachedByGene.forEach((terms, gene) => {
    for (const term of terms) members[term][filled[term]++] = gene;
  });
  return members;
}
