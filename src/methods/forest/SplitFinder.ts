import type { BinnedGenes } from './BinnedGenes.js';
import type { TrainingData } from './Forest.js';
import type { ForestSettings } from './ForestSettings.js';
import { GeneScreen, SHORTLIST_LENGTH } from './GeneScreen.js';
import { GeneUrn } from './GeneUrn.js';
import type { GrowingNode } from './GrowingNode.js';
import { CONSTANT, SplitScorer, UNSPLITTABLE } from './SplitScorer.js';

export interface Split {
  readonly gene: number;
  readonly threshold: number;
}

/** Draws a fresh subset of genes for each node, screens them all, and tries every threshold of the most promising. */
export class SplitFinder {
  private readonly genes: readonly number[];
  private readonly tiesInOrder: boolean;
  private readonly genesPerNode: number;
  private readonly urn: GeneUrn;
  private readonly screen: GeneScreen;
  private readonly scorer: SplitScorer;

  constructor(binned: BinnedGenes, data: TrainingData, settings: ForestSettings) {
    this.genes = data.genes;
    this.tiesInOrder = data.tiesInOrder ?? false;
    this.genesPerNode = Math.min(data.genes.length, Math.max(1, Math.floor(settings.maxFeatures * data.genes.length)));
    this.urn = new GeneUrn(data.genes.length);
    this.screen = new GeneScreen(binned, data, settings);
    this.scorer = new SplitScorer(binned, data, settings);
  }

  /** The split of each node, if it has one. No node's split depends on the other nodes. */
  findSplits(nodes: readonly GrowingNode[]): (Split | undefined)[] {
    const { genes, genesPerNode, urn, screen, scorer } = this;
    const drawFor = ({ seed }: GrowingNode): Int32Array => urn.draw(seed, genesPerNode);
    const shortlists = genesPerNode > SHORTLIST_LENGTH ? screen.shortlist(nodes, drawFor) : [];
    return nodes.map((node, index) => {
      scorer.enterNode(node);
      // Where the screen's thresholds split hardly any gene, they say too little about the rest.
      let best = this.bestOf(shortlists[index]?.length === SHORTLIST_LENGTH ? shortlists[index] : drawFor(node));
      // As in scikit-learn, drawing goes on while all genes are constant.
      for (let count = genesPerNode; best.score === CONSTANT && count < genes.length; count *= 2) {
        const further = urn.draw(node.seed, Math.min(2 * count, genes.length)).subarray(count);
        const varying = further.find((position) => scorer.score(genes[position]) > CONSTANT);
        if (varying !== undefined) best = this.bestOf([varying]);
      }
      return best.score > UNSPLITTABLE ? { gene: best.gene, threshold: scorer.threshold(best.gene) } : undefined;
    });
  }

  private bestOf(positions: Iterable<number>): { gene: number; score: number } {
    let best = { gene: 0, score: CONSTANT, position: 0 };
    for (const position of positions) {
      const gene = this.genes[position];
      const score = this.scorer.score(gene);
      const winsTie = this.tiesInOrder && score === best.score && position < best.position;
      if (score > best.score || winsTie) best = { gene, score, position };
    }
    return best;
  }
}
