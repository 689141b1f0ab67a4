import {
  BY_CLASS,
  gaf,
  GENES,
  importTable,
  importWorld,
  moduleGenes,
  moduleTerm,
  PARENT_TERM,
  PLANTED,
  range,
  tsv,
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

test('scores get a matched test from their standard errors, or else their means, and a note without either', async () => {
  const scoresWith = (more) => GENES.map((gene, index) => ({ gene, p: index < 20 ? 1e-6 : 0.5, ...more(index) }));
  const outcomeOf = async (scores) => {
    const fields = `notes terms(filter: { terms: ["${moduleTerm(1)}"] }) { nodes { retained matched { p } } }`;
    const { notes, terms } = await server.result('enrichment', { source: { scores }, annotations: 'world' }, fields);
    return { ...terms.nodes[0], isNoted: notes.some((note) => note.includes('no matched test')) };
  };
  // Where the selected genes are just the most precise ones, their term has nothing to say for itself.
  const asPrecise = (index) => (index < 24 ? 0.1 : 1);
  const spread = (index) => (index * 7) % 20;
  expect([
    await outcomeOf(scoresWith((index) => ({ standardError: index < 20 ? 0.1 : 1, mean: spread(index) }))),
    await outcomeOf(
      scoresWith((index) => ({ standardError: index === 0 ? null : asPrecise(index), mean: spread(index) })),
    ),
    await outcomeOf(scoresWith(() => ({}))),
  ]).toEqual([
    { retained: false, matched: { p: 1 }, isNoted: false },
    // Each of the 20 strata has 12 genes, of which one is selected and one in the term.
    { retained: true, matched: { p: expect.closeTo(12 ** -20, 30) }, isNoted: false },
    { retained: true, matched: null, isNoted: true },
  ]);
});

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

describe('reading an enrichment', () => {
  const AB = { groups: { ...BY_CLASS, levels: ['B', 'C'] } };
  const retained = async (source, settings) =>
    Object.entries(await terms(source, settings)).flatMap(([accession, test]) =>
      test.retained && accession.startsWith('GO:1') ? accession : [],
    );

  test('a term has its genes and its odds ratio', async () => {
    const list = { genes: [...moduleGenes(7).slice(0, 8), 'GENE1', 'GENE21'] };
    const fields = `terms(filter: { terms: ["${moduleTerm(7)}"] }) { nodes { oddsRatio { estimate lower upper } genes { nodes { labels } } } }`;
    const [test] = (await enrich({ list }, fields)).terms.nodes;
    // 8 of its 20 genes are listed, and 2 of the other 220.
    const [estimate, margin] = [
      (8 * 218) / (12 * 2),
      Math.exp(1.959963984540054 * Math.sqrt(1 / 8 + 1 / 12 + 1 / 2 + 1 / 218)),
    ];
    expect(test.oddsRatio).toEqual({
      estimate: near(estimate),
      lower: near(estimate / margin),
      upper: near(estimate * margin),
    });
    expect(test.genes.nodes.flatMap(({ labels }) => labels)).toEqual(moduleGenes(7).slice(0, 8));
  });

  test.each(['ELIM', 'WEIGHT01'])('%s drops a parent that only its children explain', async (algorithm) => {
    expect(await retained(AB, {})).toContain(PARENT_TERM);
    expect((await retained(AB, { algorithm })).sort()).toEqual([moduleTerm(1), moduleTerm(2)]);
    expect((await terms(AB, { algorithm }))[moduleTerm(1)]).toMatchObject({ fisher: { adjusted: null }, ks: null });
  });

  test('rising and falling genes are tested apart', async () => {
    expect(await retained(AB, { regulation: 'UP' })).toEqual([moduleTerm(2), PARENT_TERM]);
    expect(await retained(AB, { regulation: 'DOWN' })).toEqual([moduleTerm(1), PARENT_TERM]);
    const scores = GENES.map((gene, index) => ({ gene, p: index < 40 ? 0 : 0.5, effect: index < 20 ? -1 : 1 }));
    expect(await retained({ scores }, { regulation: 'DOWN' })).toEqual([moduleTerm(1), PARENT_TERM]);
    await expect(retained({ groups: BY_CLASS }, { regulation: 'UP' })).rejects.toThrow(
      '`regulation` needs exactly two groups',
    );
  });

  test('similar terms are grouped under the strongest', async () => {
    const fields =
      'terms(filter: { aspect: BIOLOGICAL_PROCESS, representative: true }) { nodes { term { accession } represents { representative { accession } } } }';
    const parent = { accession: PARENT_TERM };
    expect((await enrich(AB, fields, { groupingSimilarity: 0.6 })).terms.nodes).toEqual([
      { term: parent, represents: [{ representative: parent }, { representative: parent }] },
    ]);
    expect(
      (await enrich(AB, fields, { groupingSimilarity: 1 })).terms.nodes.map(({ represents }) => represents),
    ).toEqual([[], [], []]);
  });

  test('evidence codes choose the annotations', async () => {
    const file = gaf(
      GENES.slice(0, 45).map((symbol, gene) => ({
        id: symbol,
        symbol,
        term: moduleTerm(1),
        evidence: gene < 10 ? 'IDA' : gene < 30 ? 'IEA' : 'ND',
      })),
    );
    await server.import('Annotations', { file }, { name: 'mixed', ontology: 'go' });
    const universe = async (evidence) => {
      const input = { source: { list: { genes: ['GENE1'] } }, annotations: 'mixed', settings: { evidence } };
      return (await server.result('enrichment', input, 'aspects { universeSize }')).aspects[0].universeSize;
    };
    expect(await Promise.all([null, { exclude: ['iea'] }, { only: ['IEA', 'ND'] }].map(universe))).toEqual([
      30, 10, 35,
    ]);
    await expect(universe({ exclude: ['IAE'] })).rejects.toThrow('no evidence code "IAE"');
  });

  test('a collection is tested beside GO, and its deletion takes the run', async () => {
    const file = tsv([
      ['SEVENTH', 'a copy of a module', ...moduleGenes(7).map((gene) => gene.replace('GENE', 'old')), 'UNKNOWN'],
      ['ALL', '', ...GENES],
    ]);
    await server.import('Collection', { file }, { name: 'pathways' });
    const list = { genes: [...moduleGenes(7).slice(0, 8), 'gene1', 'OLD21'] };
    const fields =
      'sets(filter: { collection: "pathways" }) { nodes { set { name } annotatedCount fisher { p } genes { totalCount } } } terms { totalCount }';
    expect(await enrich({ list }, fields, { collections: ['pathways'] })).toEqual({
      sets: {
        nodes: [
          // phyper(7, 20, 220, 10, lower.tail = FALSE)
          {
            set: { name: 'SEVENTH' },
            annotatedCount: 20,
            fisher: { p: near(2.126000224165946e-8) },
            genes: { totalCount: 8 },
          },
          { set: { name: 'ALL' }, annotatedCount: 240, fisher: { p: 1 }, genes: { totalCount: 10 } },
        ],
      },
      terms: { totalCount: 40 },
    });
    expect(await server.get('mutation { deleteCollection(name: "pathways") { summary } }')).toEqual({
      summary: 'Deleted the collection "pathways" with 1 run.',
    });
  });
});
