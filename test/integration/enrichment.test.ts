import {
  BY_CLASS,
  GENES,
  importTable,
  importWorld,
  moduleGenes,
  moduleTerm,
  PARENT_TERM,
  PLANTED,
  range,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
const TERM = 'term { accession } annotatedCount selectedCount retained fisher { p adjusted } ks { p } ksStatistic';
const enrich = (source, fields, settings = {}) =>
  server.result('enrichment', { source, annotations: 'world', settings }, fields);
const terms = async (source, settings?) => {
  const { nodes } = (await enrich(source, `terms { nodes { ${TERM} } }`, settings)).terms;
  return Object.fromEntries(nodes.map(({ term, ...test }) => [term.accession, test]));
};
const near = (value) => expect.closeTo(value, 9 - Math.log10(value));

describe('Kruskal–Wallis', () => {
  const samples = (sizes) =>
    sizes.flatMap((size, group) => range(size).map((index) => ({ name: `s${group}.${index}`, class: `c${group}` })));
  const tests = (dataset, fields, levels?) =>
    server.nodes(
      'differentialExpression',
      { groups: { matrix: { dataset }, attribute: 'class', test: 'KRUSKAL_WALLIS', levels } },
      'tests',
      fields,
    );

  test('agrees with R, with ties', async () => {
    await importTable(server, 'tied', {
      labels: ['g', 'flat'],
      samples: samples([3, 3, 3]),
      values: [[1, 2, 2, 5, 3, 8, 9, 9, 4], range(9).fill(1)],
    });
    // kruskal.test(c(1, 2, 2, 5, 3, 8, 9, 9, 4), rep(1:3, each = 3))
    expect(await tests('tied', 'statistic pValue { p } effectSize medians log2FoldChange')).toEqual([
      {
        statistic: near(6.056497175141243),
        pValue: { p: near(0.04840033288128891) },
        effectSize: near(6.056497175141243 / 8),
        medians: [2, 5, 9],
        log2FoldChange: null,
      },
    ]);
    expect(await tests('tied', 'log2FoldChange', ['c2', 'c0'])).toEqual([
      { log2FoldChange: expect.closeTo(5 / 3 - 22 / 3, 12) },
    ]);
  });

  test('still ranks genes whose p underflows', async () => {
    const values = [range(3000).map((value) => (value === 0 ? 1600.5 : value)), range(3000)];
    await importTable(server, 'separated', { labels: ['nearly', 'fully'], samples: samples([1500, 1500]), values });
    const [first, second] = await tests('separated', 'row { labels } pValue { p log10P }');
    // pchisq(0.75 * 2999 * 3000^2 / (3000^2 - 1), 1, lower.tail = FALSE, log.p = TRUE) / log(10)
    expect(first).toEqual({
      row: { labels: ['fully'] },
      pValue: { p: 0, log10P: expect.closeTo(-490.1927576763528, 7) },
    });
    expect(second.pValue.log10P).toBeGreaterThan(first.pValue.log10P);
  });
});

describe('enrichment of groups', () => {
  test('retains the planted terms and no others', async () => {
    const retained = Object.entries(await terms({ groups: BY_CLASS })).filter(([, test]) => test.retained);
    const planted = [PARENT_TERM, ...range(3).flatMap((aspect) => [moduleTerm(1, aspect), moduleTerm(2, aspect)])];
    expect(retained.map(([accession]) => accession).sort()).toEqual(planted.sort());
  });

  test('follows `regulates` only when asked', async () => {
    expect((await terms({ groups: BY_CLASS }))[PARENT_TERM].annotatedCount).toBe(40);
    expect((await terms({ groups: BY_CLASS }, { includeRegulates: true }))[PARENT_TERM].annotatedCount).toBe(60);
  });

  test('says when the cap applied, and why it found nothing', async () => {
    const capped = await enrich({ groups: BY_CLASS }, 'capped selectedCount notes', { maxSelectedFraction: 0.1 });
    expect(capped).toMatchObject({
      capped: true,
      notes: [expect.stringContaining(`only the strongest ${capped.selectedCount}`)],
    });
    expect(await enrich({ groups: { matrix: PLANTED, attribute: 'batch' } }, 'emptyReason')).toEqual({
      emptyReason: 'No gene has q below 0.05.',
    });
  });
});

describe('enrichment of a list', () => {
  test('without a universe uses all annotated genes, and says so', async () => {
    const list = { genes: [...moduleGenes(7).slice(0, 8), 'gene1', 'OLD21'] };
    // phyper(7, 20, 220, 10, lower.tail = FALSE)
    expect((await terms({ list }))[moduleTerm(7)]).toMatchObject({
      selectedCount: 8,
      fisher: { p: near(2.126000224165946e-8) },
      ks: null,
      retained: true,
    });
    expect((await enrich({ list }, 'notes')).notes).toEqual([expect.stringContaining('all 240 annotated genes')]);
  });

  test('equal to its universe has every p at 1', async () => {
    const tests = await terms({ list: { genes: GENES.slice(0, 60), universe: GENES.slice(0, 60) } });
    expect(new Set(Object.values(tests).map(({ fisher }) => fisher.p))).toEqual(new Set([1]));
  });

  test('counts a gene once, and lists what it could not use', async () => {
    const list = { genes: ['GENE1', 'GENE1', 'T1', 'GENE200', 'what'], universe: GENES.slice(0, 40) };
    const { selectedGenes, ignored } = await enrich(
      { list },
      'selectedGenes { nodes { gene { symbol } } } ignored { reason names }',
    );
    expect(selectedGenes.nodes).toEqual([{ gene: { symbol: 'GENE1' } }]);
    expect(Object.fromEntries(ignored.map(({ reason, names }) => [reason, names]))).toEqual({
      DUPLICATE: ['T1'],
      UNKNOWN: ['what'],
      OUTSIDE_UNIVERSE: ['GENE200'],
    });
  });

  test('takes its universe from a matrix', async () => {
    const list = { genes: moduleGenes(1), universeFrom: { ...PLANTED, genes: GENES.slice(0, 50) } };
    expect((await enrich({ list }, 'aspects { universeSize }')).aspects.map((own) => own.universeSize)).toEqual([
      50, 44, 44,
    ]);
  });

  test('of unknown names is refused', async () => {
    await expect(enrich({ list: { genes: ['ENSMUSG00000059552'] } }, 'id')).rejects.toThrow(
      /UNMAPPED_GENES.*another organism/,
    );
  });
});

describe('enrichment of scores', () => {
  const scores = GENES.map((gene, index) => ({ gene, p: (((index + 1) * 77) % 241) / 241 / (index < 8 ? 20 : 1) }));

  test('has R’s exact Kolmogorov–Smirnov tail', async () => {
    // p <- ((1:240 * 77) %% 241) / 241; p[1:8] <- p[1:8] / 20; ks.test(p[1:20], p[-(1:20)], alternative = "greater", exact = TRUE)
    expect((await terms({ scores }))[moduleTerm(1)]).toMatchObject({
      ksStatistic: near(0.4045454545454546),
      ks: { p: near(0.001710016533782666) },
    });
  });

  test('uses adjusted values as given, ties zeros, and drops genes without p', async () => {
    const given = scores.map(({ gene }, index) => ({
      gene,
      p: index < 20 ? 0 : index < 230 ? 1 : null,
      adjusted: index < 15 ? 0.01 : null,
    }));
    const { testedCount, selectedCount, ignored } = await enrich(
      { scores: given },
      'testedCount selectedCount ignored { reason names }',
    );
    expect([testedCount, selectedCount, ignored[0].reason, ignored[0].names.length]).toEqual([
      230,
      15,
      'WITHOUT_P',
      10,
    ]);
    const tests = await terms({ scores: given });
    expect([tests[moduleTerm(1)].ksStatistic, tests[moduleTerm(2)].ks.p]).toEqual([1, 1]);
    expect(await terms({ scores: given.toReversed() })).toEqual(tests);
  });

  test('refuses a p above 1, and two sources at once', async () => {
    await expect(enrich({ scores: [{ gene: 'GENE1', p: 3 }] }, 'id')).rejects.toThrow('The p of "GENE1" is 3');
    await expect(enrich({ scores, groups: BY_CLASS }, 'id')).rejects.toThrow(/BAD_USER_INPUT.*one/);
  });
});
