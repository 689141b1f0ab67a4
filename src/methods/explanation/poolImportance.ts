/** What one forest makes of the genes that it splits on. */
export interface ForestImportance {
  genes: number[];
  impurity: number[];
  /** Genes × classes: the mean absolute SHAP values. */
  shap: Float64Array;
}

export interface PooledImportance {
  gene: number;
  impurity: number;
  shap: number;
  shapByClass: number[];
  /** The places, from 1, that it would have with two standard errors more `shap` and with two less. */
  bestRank: number;
  worstRank: number;
}

const LEADING_GENES = 20;
const SETTLED_SHARE = 0.85;

/** How many of these descending values are above one. */
function countAbove(descending: readonly number[], value: number): number {
  let [low, high] = [0, descending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (descending[middle] > value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The mean over at least two forests that differ only in their seeds, the highest `shap` first. */
export function poolImportance(forests: readonly ForestImportance[], classCount: number): PooledImportance[] {
  const count = forests.length;
  const pooled = new Map<number, Omit<PooledImportance, 'bestRank' | 'worstRank'> & { meanSquare: number }>();
  for (const { genes, impurity, shap } of forests) {
    genes.forEach((gene, index) => {
      if (!pooled.has(gene)) {
        pooled.set(gene, {
          gene,
          impurity: 0,
          shap: 0,
          meanSquare: 0,
          shapByClass: new Array<number>(classCount).fill(0),
        });
      }
      const own = pooled.get(gene)!;
      let total = 0;
      for (let label = 0; label < classCount; label++) {
        own.shapByClass[label] += shap[index * classCount + label] / count;
        total += shap[index * classCount + label];
      }
      own.impurity += impurity[index] / count;
      own.shap += total / count;
      own.meanSquare += (total * total) / count;
    });
  }
  const ranked = [...pooled.values()].sort((first, second) => second.shap - first.shap || first.gene - second.gene);
  const values = ranked.map(({ shap }) => shap);
  return ranked.map(({ meanSquare, ...own }, index) => {
    const margin = 2 * Math.sqrt(Math.max(0, meanSquare - own.shap ** 2) / (count - 1));
    const worstRank = Math.max(index + 1, countAbove(values, own.shap - margin));
    return { ...own, bestRank: 1 + countAbove(values, own.shap + margin), worstRank };
  });
}

/** Whether the two halves of the forests name nearly the same leading genes. */
export function isSettled(forests: readonly ForestImportance[], classCount: number): boolean {
  const [first, second] = [0, 1].map((half) => {
    const own = forests.filter((_, index) => index % 2 === half);
    return poolImportance(own, classCount)
      .slice(0, LEADING_GENES)
      .map(({ gene }) => gene);
  });
  return first.filter((gene) => second.includes(gene)).length >= SETTLED_SHARE * Math.max(first.length, second.length);
}
