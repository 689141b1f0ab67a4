import { sum } from '../../base/collections.js';
import type { TermGenes } from '../../catalog/genes/AnnotationIndex.js';
import { insertRows } from '../../store/insertRows.js';
import type { Database } from '../../store/Store.js';
import type { Importance } from './measureImportance.js';
import type { ForestKey } from './storedForests.js';

export type TermRows = Pick<TermGenes, 'id' | 'genes'>;

interface Reliance {
  importance: Importance;
  classCount: number;
  /** Over the rows of the reported matrix. */
  terms: readonly TermRows[];
  /** For a row of that matrix, the result's rows of its gene that any of the forests splits on. */
  usedRows: ReadonlyMap<number, number[]>;
}

/** Stores each gene's importance, and the sums over each term's genes. */
export async function saveImportance(db: Database, key: ForestKey, reliance: Reliance): Promise<void> {
  const { importance, classCount, terms, usedRows } = reliance;
  const importanceOf = new Map(importance.genes.map((measures) => [measures.gene, measures]));
  const summed = terms.flatMap((term) => {
    const genes: number[] = [];
    const shapByClass = new Array<number>(classCount).fill(0);
    let impurity = 0;
    for (const row of term.genes) {
      genes.push(...(usedRows.get(row) ?? []));
      const measures = importanceOf.get(row);
      impurity += measures?.impurity ?? 0;
      measures?.shapByClass.forEach((value, label) => (shapByClass[label] += value));
    }
    if (genes.length === 0) return [];
    const annotatedCount = term.genes.length;
    return { ...key, termId: term.id, annotatedCount, genes, impurity, shap: sum(shapByClass), shapByClass };
  });
  await insertRows(
    db,
    'GeneImportance',
    importance.genes.map(({ gene, ...measures }) => ({ ...key, position: gene, ...measures })),
  );
  await insertRows(db, 'TermImportance', summed);
}
