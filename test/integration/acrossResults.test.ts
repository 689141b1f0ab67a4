import { Random } from '../../src/methods/Random.js';
import {
  BY_CLASS,
  gaf,
  GENES,
  importTable,
  importWorld,
  moduleGenes,
  moduleTerm,
  OBO,
  PARENT_TERM,
  PLANTED,
  plantedValues,
  range,
  SAMPLES,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

/** Noise, in which each of these groups of genes follows a factor of its own; "-GENE1" follows it upside down. */
function withFactors(seed, groups, genes = GENES) {
  const random = new Random(seed);
  const factors = groups.map(() => SAMPLES.map(() => 2 * random.normal()));
  return genes.map((gene) => {
    const signs = groups.map((group) => Number(group.includes(gene)) - Number(group.includes(`-${gene}`)));
    const level = (sample) => factors.reduce((total, factor, group) => total + signs[group] * factor[sample], 8);
    return range(SAMPLES.length).map((sample) => Number((level(sample) + 0.1 * random.normal()).toFixed(3)));
  });
}

const MIXED = moduleGenes(8).map((gene, index) => (index % 2 ? `-${gene}` : gene));
const ON_ARRAY = GENES.filter((gene) => !['GENE141', 'GENE142'].includes(gene));
const server = useServer(async (client) => {
  await importWorld(client);
  await importTable(client, 'origin', { values: withFactors(1, [MIXED, moduleGenes(9)]) });
  // Module 8 holds together here too, on an array without two of its genes; module 9 does not.
  await importTable(client, 'array', {
    labels: ON_ARRAY.map((gene) => `${gene.slice(4)}_at`),
    probes: `probe\tsymbol\n${ON_ARRAY.map((gene) => `${gene.slice(4)}_at\t${gene}\n`).join('')}`,
    values: withFactors(2, [MIXED, moduleGenes(10)], ON_ARRAY),
  });
});
const biclustering = (dataset, annotations = 'world') => ({ matrix: { dataset }, annotations, count: 2 });
const PRECLUSTERING = {
  matrix: PLANTED,
  annotations: 'world',
  columns: { meansBy: 'hours' },
  maxClusters: 2,
  chanceRounds: 0,
};
const idOf = async (analysis, input) => (await server.ask(analysis, input)).id;
const symbolsOf = ({ rows }) => rows.nodes.map(({ gene }) => gene.symbol).sort();
const SYMBOLS = 'rows { nodes { gene { symbol } } }';

describe('replication', () => {
  const SET = `geneSet { id ${SYMBOLS} } geneCount foundCount missing coherence randomUpper pValue { p } replicated`;

  test('finds which biclusters hold on another platform, even before their run has finished', async () => {
    const input = { from: await idOf('biclustering', biclustering('origin')), matrix: { dataset: 'array' } };
    const [holds, fails] = await server.nodes(
      'replication',
      input,
      'sets',
      `${SET} rows(first: 1) { nodes { labels } }`,
    );
    expect([holds, fails].map(({ geneSet }) => symbolsOf(geneSet))).toEqual([moduleGenes(8), moduleGenes(9)]);
    expect(holds).toMatchObject({ geneCount: 20, foundCount: 18, replicated: true, pValue: { p: 0.001 } });
    expect([holds.missing.sort(), holds.rows.nodes[0].labels]).toEqual([
      ['GENE141', 'GENE142'],
      [expect.stringMatching(/^1\d\d_at$/)],
    ]);
    expect(holds.coherence).toBeGreaterThan(0.99);
    expect(fails).toMatchObject({ foundCount: 20, replicated: false, coherence: expect.closeTo(0, 1) });

    const [alone, ...others] = await server.nodes('replication', { ...input, from: fails.geneSet.id }, 'sets', SET);
    expect([fails, others]).toMatchObject([alone, []]);
    expect(await server.output('run', 'replication', '--from', input.from, '--dataset', 'array')).toMatch(
      /2 could be tested and 1 replicated[^]*18\/20/,
    );
  });

  test('takes a subclass along, and counts neither its own samples nor their copies as a replication', async () => {
    const args = `filter: { terms: ["${moduleTerm(4)}"] }`;
    const [{ id: from }] = await server.nodes('preclustering', PRECLUSTERING, 'subclasses', 'id', { args });
    await importTable(server, 'copy', { labels: GENES.map((gene) => gene.replace('GENE', 'OLD')) });
    for (const dataset of ['planted', 'copy']) {
      expect(
        await server.result(
          'replication',
          { from, matrix: { dataset } },
          `sharedSampleCount emptyReason sets { nodes { ${SET} } }`,
        ),
      ).toMatchObject({
        sharedSampleCount: 36,
        emptyReason: expect.stringContaining('shares 36 samples'),
        sets: { nodes: [{ geneSet: { id: from }, foundCount: 10, pValue: { p: 0.001 }, replicated: false }] },
      });
    }
  });

  test('of a run without annotations goes by label, until some are named', async () => {
    const input = { from: await idOf('biclustering', biclustering('origin', null)), matrix: { dataset: 'array' } };
    expect(
      await server.result('replication', input, 'emptyReason sets(first: 1) { nodes { foundCount pValue { p } } }'),
    ).toEqual({
      emptyReason: expect.stringContaining('Name `annotations`'),
      sets: { nodes: [{ foundCount: 0, pValue: null }] },
    });
    expect(await server.result('replication', { ...input, annotations: 'world' }, 'replicatedCount')).toEqual({
      replicatedCount: 1,
    });
  });

  test('refuses what is no run of gene sets', async () => {
    const ask = (from) => server.ask('replication', { from, matrix: PLANTED });
    await expect(ask('bicluster_9999_0')).rejects.toThrow('NOT_FOUND: `from`: "bicluster_9999_0" is no stored run');
    await expect(ask(await idOf('differentialExpression', { groups: BY_CLASS }))).rejects.toThrow(
      'neither biclusters nor subclasses',
    );
  });
});

describe('matching', () => {
  test('pairs biclusters across platforms, over the genes that both have', async () => {
    const [first, second] = [
      await idOf('biclustering', biclustering('origin')),
      await idOf('biclustering', biclustering('array')),
    ];
    const fields =
      'firstSetCount sharedGeneCount matches { nodes { first { geneCount } second { geneCount } sharedGenes jaccard mutual pValue { p } } }';
    // 2 / choose(238, 18)
    const p = range(18).reduce((product, drawn) => (product * (drawn + 1)) / (238 - drawn), 2);
    const { matches, ...counts } = await server.result('matching', { first, second }, fields);
    expect([counts, matches.nodes]).toMatchObject([
      { firstSetCount: 2, sharedGeneCount: 238 },
      [
        {
          first: { geneCount: 20 },
          second: { geneCount: 18 },
          sharedGenes: moduleGenes(8).slice(2),
          jaccard: 1,
          mutual: true,
        },
      ],
    ]);
    expect(matches.nodes[0].pValue.p / p).toBeCloseTo(1, 9);
    expect(await server.output('run', 'matching', '--first', first, '--second', second)).toContain(
      '1 match has q below 0.05',
    );
    await expect(server.ask('matching', { first, second: first })).rejects.toThrow('the same run');
  });

  test('counts only a split that recurs, not a class that stays whole', async () => {
    const input = {
      first: await idOf('preclustering', PRECLUSTERING),
      second: await idOf('preclustering', { ...PRECLUSTERING, matrix: { dataset: 'copy' } }),
    };
    const fields =
      'jaccard pValue { p adjusted } first { geneCount ... on Subclass { geneClass { term { accession } } } }';
    const matches = await server.nodes('matching', input, 'matches', fields);
    expect(matches.every(({ jaccard }) => jaccard === 1)).toBe(true);
    const ofModule = matches.filter(({ first }) => first.geneClass.term.accession === moduleTerm(4));
    // Two candidates, each with a chance of 1 / choose(20, 10).
    expect(ofModule.map(({ pValue }) => pValue.p * 184756)).toEqual([expect.closeTo(2, 8), expect.closeTo(2, 8)]);
    expect(new Set(matches.filter(({ first }) => first.geneCount === 20).map(({ pValue }) => pValue.p))).toEqual(
      new Set([1]),
    );
  });
});

describe('comparing releases', () => {
  const NEW_TERM = 'GO:1000200';
  const edit = (text, module, change) =>
    text.replace(new RegExp(`\\[Term\\]\\nid: ${moduleTerm(module)}\\n.*?\\n\\n`, 's'), change);
  const obsolete = (more) => (stanza) => stanza.replace(/is_a: .*\n/, `is_obsolete: true\n${more}`);
  const input = {
    source: { list: { genes: [5, 6, 7].flatMap(moduleGenes).concat(moduleGenes(9).slice(0, 12)), universe: GENES } },
    before: 'world',
    after: 'later',
  };

  // Module 5 is merged into 4, 6 ends, 8 is replaced by 10, and 11 vanishes. The listed genes of 9 go to a new term.
  beforeAll(async () => {
    let obo = edit(OBO, 5, '').replace(`id: ${moduleTerm(4)}\n`, `id: ${moduleTerm(4)}\nalt_id: ${moduleTerm(5)}\n`);
    obo = edit(edit(edit(obo, 6, obsolete('')), 8, obsolete(`replaced_by: ${moduleTerm(10)}\n`)), 11, '');
    obo += `\n[Term]\nid: ${NEW_TERM}\nname: new process\nnamespace: biological_process\nis_a: GO:0008150\n`;
    await server.import('Ontology', { file: obo }, { name: 'go later' });
    const annotations = GENES.map((symbol, gene) => ({
      id: `T${gene + 1}`,
      symbol,
      term: moduleGenes(9).slice(0, 12).includes(symbol) ? NEW_TERM : moduleTerm(Math.floor(gene / 20) + 1),
    }));
    await server.import('Annotations', { file: gaf(annotations) }, { name: 'later', ontology: 'go later' });
    const renumbered = annotations.map((annotation) => ({ ...annotation, db: 'OTHER', id: `X${annotation.id}` }));
    await server.import('Annotations', { file: gaf(renumbered) }, { name: 'renumbered', ontology: 'go later' });
  });

  test.each(['later', 'renumbered'])('says why each term moved in "%s"', async (after) => {
    const fields = `term { accession } outcome reasons successor { accession } absorbed { accession } shift
      gainedCount gainedSelectedCount lostCount lostSelectedCount lostGenes { nodes { symbol } } before { annotatedCount } after { annotatedCount }`;
    const changes = await server.nodes('releaseComparison', { ...input, after }, 'terms', fields, {
      args: 'filter: { aspect: BIOLOGICAL_PROCESS }',
      first: 4,
    });
    const of = (accession) => changes.find(({ term }) => term.accession === accession);
    expect([...[5, 4, 6, 7, 8, 9, 11].map((module) => of(moduleTerm(module))), of(NEW_TERM)]).toMatchObject([
      {
        outcome: 'KEPT',
        reasons: ['MERGED', 'GENES_GAINED'],
        successor: { accession: moduleTerm(4) },
        gainedCount: 20,
        gainedSelectedCount: 0,
        after: { annotatedCount: 40 },
      },
      {
        outcome: 'GAINED',
        reasons: ['ABSORBED', 'GENES_GAINED'],
        absorbed: [{ accession: moduleTerm(5) }],
        gainedSelectedCount: 20,
      },
      { outcome: 'LOST', reasons: ['OBSOLETED'], successor: null, after: null, lostCount: 20 },
      { outcome: 'KEPT', reasons: ['BACKGROUND'], gainedCount: 0, lostCount: 0 },
      { outcome: 'NEITHER', reasons: ['OBSOLETED', 'GENES_GAINED'], successor: { accession: moduleTerm(10) } },
      { outcome: 'LOST', reasons: ['GENES_LOST'], lostSelectedCount: 12, before: { annotatedCount: 20 }, after: null },
      { outcome: 'NEITHER', reasons: ['REMOVED'] },
      { outcome: 'GAINED', reasons: ['NEW'], before: null, gainedCount: 12 },
    ]);
    expect(
      of(moduleTerm(9))
        .lostGenes.nodes.map(({ symbol }) => symbol)
        .sort(),
    ).toEqual(moduleGenes(9).slice(0, 12));
    expect(
      changes
        .slice(0, 4)
        .map(({ outcome }) => outcome)
        .sort(),
    ).toEqual(['GAINED', 'GAINED', 'LOST', 'LOST']);
    expect([of(moduleTerm(4)).shift > 0, of(moduleTerm(6)).shift < 0]).toEqual([true, true]);
  });

  test('finds nothing to explain where nothing changed', async () => {
    const same = { source: { groups: BY_CLASS }, before: 'later', after: 'renumbered' };
    const changes = await server.nodes('releaseComparison', same, 'terms', 'reasons shift');
    expect(changes).toEqual(range(10).map(() => ({ reasons: [], shift: 0 })));
    const output = await server.output(
      'run',
      'release-comparison',
      '--before',
      'world',
      '--after',
      'later',
      '--dataset',
      'planted',
      '--attribute',
      'class',
    );
    expect(output).toMatch(/Retained terms: 3 kept, 0 gained, 4 lost\./);
  });

  test('is listed under both annotation sets, and deleted with either', async () => {
    const { id } = await server.ask('releaseComparison', input);
    for (const name of ['world', 'later']) {
      expect((await server.get(`{ runs(filter: { annotations: "${name}" }) { nodes { id } } }`)).nodes).toContainEqual({
        id,
      });
    }
    await expect(server.ask('releaseComparison', { ...input, after: 'world' })).rejects.toThrow(
      'the same annotation set',
    );
    const found = await server.get(
      '{ search(text: "GENE101") { genes { nodes { accession annotationSet { name } } } } }',
    );
    expect(
      found.genes.nodes.map(({ accession, annotationSet }) => `${accession} ${annotationSet.name}`).sort(),
    ).toEqual(['T101 later', 'XT101 renumbered']);
    expect((await server.get('mutation { deleteOntology(name: "go later") { runs } }')).runs).toContain(id);
    expect(await server.get(`{ run(id: "${id}") { id } }`)).toBeNull();
  });
});

describe('asking backwards', () => {
  const gene = (identifier, fields, annotations = 'world') =>
    server.get(`{ gene(identifier: "${identifier}", annotations: "${annotations}") { ${fields} } }`);

  test('a gene has its values in every dataset that names it in any way', async () => {
    const { expression } = await gene(
      'GENE1',
      'expression(first: 3) { totalCount pageInfo { endCursor } nodes { dataset { name } labels } }',
    );
    expect(expression.nodes.map(({ dataset, labels }) => [dataset.name, ...labels])).toEqual([
      ['array', '1_at'],
      ['copy', 'OLD1'],
      ['origin', 'GENE1'],
    ]);
    const fields = 'values byAttribute { attribute groups { level sampleCount mean median } }';
    const [last] = (
      await gene('GENE1', `expression(after: "${expression.pageInfo.endCursor}") { nodes { ${fields} } }`)
    ).expression.nodes;
    const inB = plantedValues()[0]
      .slice(12, 24)
      .sort((first, second) => first - second);
    expect([expression.totalCount, last.values, last.byAttribute.map(({ attribute }) => attribute)]).toEqual([
      4,
      plantedValues()[0],
      ['class', 'hours', 'batch'],
    ]);
    expect(last.byAttribute[0].groups[1]).toEqual({
      level: 'B',
      sampleCount: 12,
      median: expect.closeTo((inB[5] + inB[6]) / 2, 12),
      mean: expect.closeTo(inB.reduce((total, value) => total + value) / 12, 12),
    });
    expect((await gene('GENE141', 'expression(dataset: "array") { totalCount }')).expression.totalCount).toBe(0);
  });

  test('its rows are found and merged as an analysis does it', async () => {
    const genes = [
      ['1', 'SEPTIN2', 'SEPT2'],
      ['2', 'HLA-A', 'ENSG00000206503'],
      ['3', 'HLA-B', ''],
    ];
    const annotations = genes.map(([id, symbol, synonyms]) => ({ id, symbol, synonyms, term: moduleTerm(1) }));
    await server.import('Annotations', { file: gaf(annotations) }, { name: 'awkward', ontology: 'go' });
    const labels = ['2-Sep', 'hla-a', 'ENSG00000206503.12', 'HLA-A|2', 'HLA-A /// HLA-B', 'HLA-B'];
    const samples = range(4).map((sample) => ({ name: `C${sample}`, arm: 'ab'[sample % 2] }));
    const values = [10, 100, 200, 300, 40, 350].map((count) => range(4, 1).map((times) => times * count));
    await importTable(server, 'counts', { labels, samples, values, kind: 'COUNTS' });
    const rows = async (symbol) =>
      (await gene(symbol, 'expression(dataset: "counts") { nodes { labels values } }', 'awkward')).expression.nodes;
    const logCpm = (count) => range(4).map(() => expect.closeTo(Math.log2(count * 1000 + 1), 10));
    expect([await rows('SEPTIN2'), await rows('HLA-A')]).toEqual([
      [{ labels: ['2-Sep'], values: logCpm(10) }],
      [{ labels: ['ENSG00000206503.12', 'HLA-A|2', 'hla-a'], values: logCpm(600) }],
    ]);
  });

  test('a term has its subclasses, its biclusters and its ancestors', async () => {
    const term = (module, fields) =>
      server.get(`{ term(accession: "${moduleTerm(module)}", ontology: "go") { ${fields} } }`);
    expect((await term(4, 'subclasses { nodes { geneCount } }')).subclasses.nodes).toEqual(
      range(4).map(() => ({ geneCount: 10 })),
    );
    const { biclusters, tests } = await term(
      8,
      'biclusters { nodes { id run { dataset { name } } } } tests(analysis: BICLUSTERING) { nodes { bicluster { id } } }',
    );
    expect(biclusters.nodes.map(({ run }) => run.dataset.name)).toEqual(['array', 'origin']);
    expect(tests.nodes).toEqual(biclusters.nodes.map(({ id }) => ({ bicluster: { id } })));
    expect(await term(3, 'ancestors { accession } all: ancestors(includeRegulates: true) { accession }')).toEqual({
      ancestors: [{ accession: 'GO:0008150' }],
      all: [{ accession: 'GO:0008150' }, { accession: PARENT_TERM }],
    });
  });

  test('one search finds genes, terms, studies, datasets and samples', async () => {
    await server.setAttribute('origin', 'note', { S7: 'Left the trial early', S8: '100%' });
    const search = async (text) => {
      const lists = `genes(first: 2) { nodes { name: symbol } } terms(first: 2) { nodes { name } } studies { nodes { name } }
        datasets { nodes { name } } samples(first: 2) { nodes { name } }`;
      const found = await server.get(`query ($text: String!) { search(text: $text) { ${lists} } }`, { text });
      return Object.entries<{ nodes }>(found).flatMap(([list, { nodes }]) =>
        nodes.map(({ name }) => `${list} ${name}`),
      );
    };
    expect(await search(' TRIAL ')).toEqual(['studies trial', 'samples S7']);
    expect(await search('old2')).toEqual(['genes GENE2', 'genes GENE20']);
    expect(await search('go:1000199')).toEqual(['terms parent process']);
    expect(await search('GO:9000002')).toEqual(['terms obsolete alone']);
    expect(await search('rra')).toEqual(['datasets array']);
    expect(await search('s3')).toEqual(['samples S3', 'samples S3']);
    expect(await search('%')).toEqual(['samples S8']);
    await expect(search(' ')).rejects.toThrow('BAD_USER_INPUT');
  });

  test('the commands show the same', async () => {
    const outputs = await Promise.all([
      server.output('gene', 'old141', '--annotations', 'world'),
      server.output('term', moduleTerm(8)),
      server.output('search', 'parent', 'process'),
      server.command('gene', 'GENE1').then(({ stderr }) => stderr),
    ]);
    expect(outputs).toEqual(
      [
        /^GENE141, [^]*planted +class +A: [^]*bicluster_/,
        /module 8 process[^]*Biclusters:/,
        /GO:1000100 +parent process/,
        /Choose among "awkward", "world" with --annotations/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});
