import type { DenseMatrix } from '../DenseMatrix.js';
import type { Bicluster } from './Bicluster.js';

/** How many biclusters hold each cell of a matrix. Only the rows that are held take memory. */
export class Coverage {
  private readonly columns: number;
  /** Where each gene's counts start. Genes that nothing holds share the row of zeros at 0. */
  private readonly startOf: Int32Array;
  private readonly heldGenes: number[] = [];
  private counts: Int32Array;

  constructor({ rows, columns }: DenseMatrix) {
    this.columns = columns;
    this.startOf = new Int32Array(rows);
    this.counts = new Int32Array(columns);
  }

  add({ genes, conditions }: Bicluster): void {
    for (const gene of genes) if (this.startOf[gene] === 0) this.allocateRow(gene);
    const { counts, startOf } = this;
    let member = 0;
    // Four genes share each read of a condition, for which the writes would otherwise wait one by one.
    for (; member + 4 <= genes.length; member += 4) {
      const a = startOf[genes[member]];
      const b = startOf[genes[member + 1]];
      const c = startOf[genes[member + 2]];
      const d = startOf[genes[member + 3]];
      for (let at = 0; at < conditions.length; at++) {
        const condition = conditions[at];
        counts[a + condition]++;
        counts[b + condition]++;
        counts[c + condition]++;
        counts[d + condition]++;
      }
    }
    for (; member < genes.length; member++) {
      const start = startOf[genes[member]];
      for (let at = 0; at < conditions.length; at++) counts[start + conditions[at]]++;
    }
  }

  /** The mean count over a bicluster's cells. */
  meanOver({ genes, conditions }: Bicluster): number {
    const { counts, startOf } = this;
    let sum = 0;
    for (const gene of genes) {
      const start = startOf[gene];
      if (start === 0) continue;
      for (let at = 0; at < conditions.length; at++) sum += counts[start + conditions[at]];
    }
    return sum / (genes.length * conditions.length);
  }

  clear(): void {
    this.counts.fill(0, 0, (this.heldGenes.length + 1) * this.columns);
    for (const gene of this.heldGenes) this.startOf[gene] = 0;
    this.heldGenes.length = 0;
  }

  private allocateRow(gene: number): void {
    const start = this.heldGenes.push(gene) * this.columns;
    if (start === this.counts.length) {
      const larger = new Int32Array(2 * start);
      larger.set(this.counts);
      this.counts = larger;
    }
    this.startOf[gene] = start;
  }
}
