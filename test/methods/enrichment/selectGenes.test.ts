import { selectGenes } from '../../../src/methods/enrichment/selectGenes.js';
import { range } from '../statistics/expectations.js';

const genes = { ranks: Int32Array.of(1, 0, 1, 3, 4, 5), adjusted: [0.01, 0, 0.01, 0.02, 0.05, 0.9] };
const selectAt = (maxSelectedFraction) => selectGenes(genes, { geneThreshold: 0.05, maxSelectedFraction });

test('selects the genes strictly below the threshold', () => {
  const selected = Uint8Array.of(1, 1, 1, 1, 0, 0);
  expect(selectAt(1)).toEqual({ selected, significantCount: 4, selectedCount: 4, capped: false });
});

test('keeps the genes tied at the cap, and says that the cap applied', () => {
  const selected = Uint8Array.of(1, 1, 1, 0, 0, 0);
  expect(selectAt(0.4)).toEqual({ selected, significantCount: 4, selectedCount: 3, capped: true });
});

test('a cap below one gene selects nothing', () => {
  expect(selectAt(0.1)).toMatchObject({ selectedCount: 0, capped: true });
});

test('0.29 of 100 genes is 29', () => {
  const strong = { ranks: Int32Array.from(range(100)), adjusted: new Float64Array(100) };
  expect(selectGenes(strong, { geneThreshold: 0.05, maxSelectedFraction: 0.29 }).selectedCount).toBe(29);
});
