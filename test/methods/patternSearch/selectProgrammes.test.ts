import { plantModules } from '../../../bench/plantModules.js';
import { Threads } from '../../../src/base/Threads.js';
import { describeProgramme } from '../../../src/methods/patternSearch/Programme.js';
import { selectProgrammes } from '../../../src/methods/patternSearch/selectProgrammes.js';
import { backgroundOf } from '../../support/backgroundOf.js';
import { plantBiclusters } from '../../support/plantBiclusters.js';

/** The genes of each selected candidate and of its variants. Earlier candidates have far more evidence. */
async function select(matrix, candidates) {
  const background = backgroundOf(matrix);
  const programmes = candidates.map((candidate, at) =>
    describeProgramme({ background, candidate: { ...candidate, evidence: 100 ** -at }, inverted: true }),
  );
  const options = { count: 5, seed: 1, inverted: true, threads: new Threads(1) };
  const selected = await selectProgrammes({ background, threads: options.threads }, programmes, options);
  return selected.map(({ judged, variants }) => [judged, ...variants].map(({ genes }) => genes));
}

describe('selectProgrammes', () => {
  const modules: [number, number][] = [
    [45, 1],
    [15, 1],
  ];
  const { matrix, truth } = plantModules({ seed: 1, rows: 80, columns: 40, modules });
  const [large, small] = truth;
  const part = (from, to) => ({ ...large, genes: large.genes.slice(from, to) });

  it('folds those with the genes or the profile of an earlier one, and drops copies', async () => {
    const [head, copy, wider, apart] = [part(0, 15), part(1, 16), part(0, 30), part(30, 45)];
    expect(await select(matrix, [head, copy, wider, apart, small])).toEqual([
      [head.genes, wider.genes, apart.genes],
      [small.genes],
    ]);
  });

  it('lists one that chance could give after the rest, whatever its evidence', async () => {
    const planted = new Set([...large.genes, ...small.genes]);
    const noise = { ...large, genes: [...Array(80).keys()].filter((gene) => !planted.has(gene)) };
    expect(await select(matrix, [noise, small])).toEqual([[small.genes], [noise.genes]]);
  });

  it.each([
    ['overlap in nearly half their genes and conditions', { height: 20, width: 20, overlap: 9 }],
    ['have most genes in common, at mostly other conditions', { height: 12, width: 25, overlap: 8 }],
  ])('keeps apart biclusters that %s', async (_, sizes) => {
    const planted = plantBiclusters({ pattern: 'SHIFTING', seed: 1, rows: 60, columns: 60, count: 2, ...sizes });
    expect(await select(planted.matrix, planted.truth)).toEqual(planted.truth.map(({ genes }) => [genes]));
  });
});
