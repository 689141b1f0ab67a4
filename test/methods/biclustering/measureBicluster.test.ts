import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { createWorkspace, measureBicluster } from '../../../src/methods/biclustering/measureBicluster.js';
import { standardBand } from '../../../src/methods/biclustering/standardBand.js';
import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';

const { cases } = JSON.parse(
  readFileSync(new URL('../../fixtures/biclustering/measures.json', import.meta.url), 'utf8'),
);
const near = (value) => expect.closeTo(value, 11);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const measureWhole = (rows) =>
  measureBicluster(matrixFromRows(rows), { genes: [...rows.keys()], conditions: [...rows[0].keys()] });

/** The slow twin, straight from the definitions. */
function measureSlowly(rows) {
  const { lower, upper } = standardBand(matrixFromRows(rows));
  const widths = [...upper].map((bound, condition) => bound - lower[condition]);
  const columnMean = (condition) => mean(rows.map((row) => row[condition]));
  const residues = rows.flatMap((row) =>
    row.map((value, at) => value - mean(row) - columnMean(at) + mean(rows.flat())),
  );
  return {
    msa: near(widths.slice(1).reduce((area, width, at) => area + (widths[at] + width) / 2, 0)),
    msr: near(mean(residues.map((residue) => residue ** 2))),
    volume: rows.flat().length,
    geneVariance: near(mean(rows.flatMap((row) => row.map((value) => (value - mean(row)) ** 2)))),
  };
}

describe('measureBicluster', () => {
  it.each(cases)('agrees with NumPy on the $name case', ({ values, msa, msr, volume, geneVariance }) => {
    expect(measureWhole(values)).toEqual({ msa: near(msa), msr: near(msr), volume, geneVariance: near(geneVariance) });
  });

  it('agrees with the definitions on any part of a matrix, in a reused workspace', () => {
    const cell = fc.integer({ min: -50, max: 50 }).map((tenths) => tenths / 10);
    const anyRows = fc.array(fc.array(cell, { minLength: 7, maxLength: 7 }), { minLength: 7, maxLength: 7 });
    const anySide = fc.subarray([0, 1, 2, 3, 4, 5, 6], { minLength: 2 });
    const workspace = createWorkspace(7);
    fc.assert(
      fc.property(anyRows, anySide, anySide, (rows, genes, conditions) => {
        expect(measureBicluster(matrixFromRows(rows), { genes, conditions }, workspace)).toEqual(
          measureSlowly(genes.map((gene) => conditions.map((condition) => rows[gene][condition]))),
        );
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('keeps the rows of two searches apart when they take turns', () => {
    const searches = [1, 2].map((power) => ({
      rows: [1, 2, 3, 4, 5].map((gene) => [1, 2, 3].map((condition) => ((gene * condition) % 5) ** power)),
      workspace: createWorkspace(3),
    }));
    const matrices = searches.map(({ rows }) => matrixFromRows(rows));
    for (const turn of [0, 0, 1, 0, 1, 1]) {
      const { rows, workspace } = searches[turn];
      const whole = { genes: [0, 1, 2, 3, 4], conditions: [0, 1, 2] };
      expect(measureBicluster(matrices[turn], whole, workspace)).toEqual(measureSlowly(rows));
    }
  });

  it('measures rows that outgrow the kernel’s memory', () => {
    const rows = [1, 2, 3, 4, 5].map((gene) => Array.from({ length: 30_000 }, (_, at) => (gene * at) % 7));
    const conditions = [0, 15_000, 29_999];
    expect(measureBicluster(matrixFromRows(rows), { genes: [0, 1, 2, 3, 4], conditions })).toEqual(
      measureSlowly(rows.map((row) => conditions.map((condition) => row[condition]))),
    );
  });

  it('counts constant genes as flat even when their mean would round', () => {
    expect(
      measureWhole([
        [0.1, 0.1, 0.1],
        [0.7, 0.7, 0.7],
      ]),
    ).toEqual({ msa: 0, msr: 0, volume: 6, geneVariance: 0 });
  });

  it('keeps a small residue under a large shared pattern', () => {
    expect(
      measureWhole([
        [1e9 + 1, -1e9 - 1],
        [1e9 - 1, -1e9 + 1],
      ]).msr,
    ).toBe(1);
  });
});

describe('standardBand', () => {
  it('standardises each gene and bounds each condition', () => {
    // scipy.stats.zscore(rows, axis=1, ddof=1)
    const first = [-0.8883301383959732, 0.08075728530872484, -0.5653009971610738, 1.3728738502483222];
    const second = [1.414213562373095, -0.7071067811865475, -0.7071067811865475, 0];
    const { standardized, lower, upper } = standardBand(
      matrixFromRows([
        [1, 4, 2, 8],
        [9, 3, 3, 5],
        [0.1, 0.1, 0.1, 0.1],
      ]),
    );
    expect([...standardized.values]).toEqual([...first, ...second, 0, 0, 0, 0].map(near));
    expect([...lower]).toEqual([first[0], second[1], second[2], 0].map(near));
    expect([...upper]).toEqual([second[0], first[1], 0, first[3]].map(near));
  });
});
