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
    for (const gene of genes) {
      const start = this.startOf[gene] || this.allocateRow(gene);
      const { counts } = this;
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

  private allocateRow(gene: number): number {
    const start = this.heldGenes.push(gene) * this.columns;
    if (start === this.counts.length) {
      const larger = new Int32Array(2 * start);
      larger.set(this.counts);
      this.counts = larger;
    }
    return (this.startOf[gene] = start);
  }
}
