import { requireInput } from '../../base/requireInput.js';
import { counted } from '../../base/wording.js';
import type { DenseMatrix } from '../../methods/DenseMatrix.js';
import { centreRanks, scoreSet } from '../../methods/shifts/scoreSets.js';
import type { Database } from '../../store/Store.js';
import type { Ledger } from './Ledger.js';
import { loadScoredSets, type SetsOver } from './loadScoredSets.js';
import type { ScoresPlan } from './MatrixPlan.js';
import type { MatrixRow } from './MatrixRow.js';
import type { MergedRow } from './mergedRows.js';

interface GeneMatrix {
  rows: MatrixRow[];
  matrix: DenseMatrix;
  ledger: Ledger;
}

/** Makes the rows of a matrix of scores from the matrix of genes. */
export class SetScorer {
  private constructor(
    private readonly plan: ScoresPlan,
    private readonly setsOver: SetsOver,
    /** At most, whichever genes pass the filters. */
    readonly setCount: number,
  ) {}

  /** `geneIds` are all that the dataset has. */
  static async load(db: Database, plan: ScoresPlan, geneIds: number[]): Promise<SetScorer> {
    const setsOver = await loadScoredSets(db, plan);
    const large = (await setsOver(geneIds)).filter(({ genes }) => genes.length >= plan.minGenes);
    return new SetScorer(plan, setsOver, large.length);
  }

  /** Ranks the genes in place, and gives the ledger their account. */
  async *rows({ rows, matrix, ledger: ofGenes }: GeneMatrix, ledger: Ledger): AsyncGenerator<MergedRow> {
    const { minGenes, maxGenes } = this.plan;
    const all = await this.setsOver(rows.map(({ gene }) => gene!.id));
    const sets = all.filter(({ genes }) => genes.length >= minGenes && genes.length <= maxGenes);
    requireInput(
      sets.length > 0,
      `No gene set has from ${minGenes} to ${maxGenes} of the matrix's ${counted(rows.length, 'gene')}.`,
    );
    ledger.adopt(ofGenes, sets.length);
    centreRanks(matrix);
    for (const [index, set] of sets.entries()) {
      yield { labels: [set.label], position: -1 - index, gene: null, sources: [], values: scoreSet(matrix, set) };
    }
  }
}
