import { jest } from '@jest/globals';
import { graphql } from 'graphql';
import pg from 'pg';
import { comparison } from '../../src/analyses/comparison/comparison.js';
import { METHOD_VERSIONS } from '../../src/analyses/analyses.js';
import { Context } from '../../src/resolving/Context.js';
import { schema } from '../../src/api/schema.js';
import { Store } from '../../src/store/Store.js';
import { expectRelative, readCases } from '../methods/statistics/expectations.js';
import { compared, contrast, simulateContrast } from '../support/simulateContrast.js';
import {
  BY_CLASS,
  GENES,
  importTable,
  importWorld,
  moduleGenes,
  moduleTerm,
  range,
  tsv,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const FIRST = simulateContrast(1, { 5: 3, 6: 3, 7: 3 });
const server = useServer(async (client) => {
  await importWorld(client);
  await importTable(client, 'first', FIRST);
  // Module 5 replicates, 6 goes the other way, 7 does nothing, and 12 is not on the array.
  const second = simulateContrast(2, { 5: 2, 6: -3 }, { genes: GENES.slice(0, 220) });
  await importTable(client, 'second', { ...second, labels: second.labels.map((gene) => gene.replace('GENE', 'OLD')) });
});
const BOTH = compared('first', 'second');
const runCount = async () => (await server.get('{ runs { totalCount } }')).totalCount;

describe('two studies with different identifiers', () => {
  test('a gene replicates only if both find it, in one direction', async () => {
    const genes = await server.nodes(
      'comparison',
      BOTH,
      'genes',
      'gene { symbol } replicated up combined { adjusted }',
    );
    const replicated = genes.filter((gene) => gene.replicated);
    expect(replicated.map(({ gene }) => gene.symbol).sort()).toEqual(moduleGenes(5).sort());
    expect(replicated.every(({ up }) => up)).toBe(true);
    const oneStudy = genes.filter(({ gene }) => moduleGenes(7).includes(gene.symbol));
    expect(oneStudy.every(({ combined }) => combined.adjusted < 0.05)).toBe(true);
  });

  test('the table keeps "not tested" apart from "not significant"', async () => {
    const fields =
      'term { accession } replicated combined { log10P } oddsRatio { lower } studies { outcome test { id } }';
    const terms = await server.nodes('comparison', BOTH, 'terms', fields, { first: 7 });
    const line = (module) => terms.find(({ term }) => term.accession === moduleTerm(module));
    expect(
      [5, 7, 9, 12].map((module) => [line(module).replicated, ...line(module).studies.map(({ outcome }) => outcome)]),
    ).toEqual([
      [true, 'SIGNIFICANT', 'SIGNIFICANT'],
      [false, 'SIGNIFICANT', 'NOT_SIGNIFICANT'],
      [false, 'NOT_SIGNIFICANT', 'NOT_SIGNIFICANT'],
      [false, 'NOT_SIGNIFICANT', 'NOT_TESTED'],
    ]);
    expect(line(12)).toMatchObject({ combined: null, oddsRatio: null, studies: [{}, { test: null }] });
    expect(line(5).oddsRatio.lower).toBeGreaterThan(10);
  });

  test('a study’s evidence for a term is the weaker of Fisher’s test and the matched test', async () => {
    const fields = 'replication { log10P } studies { test { fisher { log10P } matched { log10P } } }';
    const terms = await server.nodes('comparison', BOTH, 'terms', fields, { args: 'filter: { minTested: 2 }' });
    const tests = terms.flatMap(({ studies }) => studies.map(({ test }) => test));
    expect(tests.some(({ fisher, matched }) => matched.log10P > fisher.log10P + 1)).toBe(true);
    // Of two studies, the p of replication is the larger p (Benjamini and Heller 2008).
    for (const { replication, studies } of terms) {
      const all = studies.flatMap(({ test }) => [test.fisher.log10P, test.matched.log10P]);
      expect(replication.log10P).toBeCloseTo(Math.max(...all), 9);
    }
  });

  test('a pair has its overlap and its effects, which are those of the studies’ own runs', async () => {
    const fields = `notes pairs { sharedSampleCount sameDirectionCount geneOverlap { universeSize sharedCount }
      effects(first: 1) { totalCount nodes { gene { symbol } first second } } }
      genes(first: 1) { nodes { gene { symbol } studies { test { hedgesG } } } }`;
    const { notes, pairs, genes } = await server.result('comparison', BOTH, fields);
    const [{ gene, studies }] = genes.nodes;
    expect([notes, pairs]).toEqual([
      [],
      [
        {
          sharedSampleCount: 0,
          sameDirectionCount: 20,
          geneOverlap: { universeSize: 220, sharedCount: 40 },
          effects: {
            totalCount: 220,
            nodes: [{ gene, first: studies[0].test.hedgesG, second: studies[1].test.hedgesG }],
          },
        },
      ],
    ]);
  });

  test('lists are filtered and sorted', async () => {
    const nodes = (list, fields, args) => server.nodes('comparison', BOTH, list, fields, { args, first: 30 });
    const names = await nodes(
      'terms',
      'term { name }',
      'filter: { replicated: true, aspect: BIOLOGICAL_PROCESS }, orderBy: NAME',
    );
    expect(names.map(({ term }) => term.name)).toEqual(['module 5 process', 'module 6 process']);
    const effects = await nodes(
      'genes',
      'effect { estimate }',
      'filter: { minTested: 2 }, orderBy: EFFECT, direction: DESC',
    );
    expect(effects).toEqual(effects.toSorted((first, second) => second.effect.estimate - first.effect.estimate));
    expect(effects).toHaveLength(220);
    expect(await nodes('terms', 'id', 'filter: { maxAnnotated: 17 }')).toHaveLength(12);
    const [mostMixed] = await nodes('genes', 'gene { symbol }', 'orderBy: HETEROGENEITY, direction: DESC');
    expect(moduleGenes(6)).toContain(mostMixed.gene.symbol);
  });

  test('a collection’s sets are compared too', async () => {
    await server.import(
      'Collection',
      { file: tsv([5, 7, 9, 10].map((module) => [`M${module}`, '', ...moduleGenes(module)])) },
      { name: 'modules' },
    );
    const sets = await server.nodes(
      'comparison',
      { ...BOTH, enrichment: { collections: ['modules'] } },
      'sets',
      'set { name } replicated',
    );
    expect([sets.length, sets.filter(({ replicated }) => replicated)]).toEqual([
      4,
      [{ set: { name: 'M5' }, replicated: true }],
    ]);
  });

  test('the command shows it, with a methods paragraph', async () => {
    const args = [
      'run',
      'comparison',
      '--annotations',
      'world',
      '--contrast',
      'first:group=control,case',
      '--contrast',
      JSON.stringify(contrast('second')),
    ];
    expect(await server.output(...args)).toMatch(
      /was already stored\.\n.*6 terms rise.*\n\n6 terms and 20 genes replicate\.[^]*\+\+ .* yes .*module 5/,
    );
    const { methods } = await server.ask('comparison', BOTH, 'methods { text references }');
    expect(methods.text).toMatch(
      /Contrast 1: The dataset "first".*Contrast 2: The dataset "second".*6 terms replicated/,
    );
    expect(methods.references.join()).toMatch(/Heller.*DerSimonian.*Hedges.*Stouffer/);
  });
});

test('a rank test, pairs and a covariate combine as in R with limma and metafor', async () => {
  const expected = readCases('comparison/studies.json');
  for (const [name, { sheet, x }] of Object.entries<{ sheet: object[]; x: number[][] }>(expected.studies)) {
    await importTable(server, name, {
      samples: sheet.map((sample, index) => ({ name: `S${index}`, ...sample })),
      values: x,
    });
  }
  const groups = (dataset, more) => ({ matrix: { dataset }, attribute: 'group', ...more });
  const input = {
    ...compared(
      groups('large', {}),
      groups('paired', { subject: 'person' }),
      groups('batched', { adjustFor: ['batch'] }),
    ),
    enrichment: { maxSelectedFraction: 1, matchGenes: false },
  };
  const fields =
    'combined { p adjusted } replication { p adjusted } heterogeneity { q iSquared tauSquared pValue { p } }';
  const expectLine = ({ combined, replication, effect, heterogeneity: { pValue, ...spread } }, own) => {
    const numbers = { combined: combined.p, replication: replication.p, ...effect, ...spread, ...pValue };
    for (const [name, value] of Object.entries(numbers)) expectRelative(value, own[name], 1e-7);
  };

  const genes = await server.nodes(
    'comparison',
    input,
    'genes',
    `gene { symbol } ${fields} effect { estimate lower upper } studies { test { hedgesG hedgesGVariance } }`,
  );
  for (const own of expected.genes) {
    const line = genes.find(({ gene }) => gene.symbol === own.gene);
    expectLine(line, own);
    expectRelative(line.combined.adjusted, own.combinedQ, 1e-7);
    expectRelative(line.replication.adjusted, own.replicationQ, 1e-7);
    line.studies.forEach(({ test }, study) => {
      expectRelative(test.hedgesG, own.g[study], 1e-9);
      expectRelative(test.hedgesGVariance, own.variance[study], 1e-9);
    });
  }
  const terms = await server.nodes(
    'comparison',
    input,
    'terms',
    `term { accession } ${fields} oddsRatio { estimate lower upper }`,
  );
  for (const own of expected.terms) {
    const { oddsRatio, ...line } = terms.find(({ term }) => term.accession === moduleTerm(own.module));
    expectLine(
      {
        ...line,
        effect: Object.fromEntries(Object.entries<number>(oddsRatio).map(([name, odds]) => [name, Math.log(odds)])),
      },
      own,
    );
  }
  const { pairs } = await server.result(
    'comparison',
    input,
    'pairs { effectCorrelation geneOverlap { sharedCount pValue { p } } }',
  );
  expect(pairs[0].geneOverlap.sharedCount).toBe(expected.pair.sharedCount);
  expectRelative(pairs[0].geneOverlap.pValue.p, expected.pair.p, 1e-9);
  expectRelative(pairs[0].effectCorrelation, expected.pair.effectCorrelation, 1e-9);
});

describe('shared samples', () => {
  const FIELDS =
    'notes emptyReason independentStudyCount replicatedTermCount replicatedGeneCount pairs { sharedSampleCount sharedSubjectCount }';
  const NOTHING = { independentStudyCount: 1, replicatedTermCount: 0, replicatedGeneCount: 0 };
  const namesOf = (...samples) => ({ sampleNames: samples.map((sample) => `S${sample}`) });

  test('two contrasts with the same controls cannot replicate each other, but disjoint halves can', async () => {
    const half = contrast('first', namesOf(1, 2, 3, 7, 8, 9));
    const overlapping = await server.result(
      'comparison',
      compared(half, contrast('first', namesOf(1, 2, 3, 10, 11, 12))),
      FIELDS,
    );
    expect(overlapping).toMatchObject({
      ...NOTHING,
      pairs: [{ sharedSampleCount: 3 }],
      emptyReason: expect.stringContaining('share samples'),
    });
    expect(overlapping.notes).toEqual([expect.stringMatching(/share 3 samples.*contrast 1, contrast 2/)]);
    const disjoint = await server.result(
      'comparison',
      compared(half, contrast('first', namesOf(4, 5, 6, 10, 11, 12))),
      FIELDS,
    );
    expect(disjoint).toMatchObject({ notes: [], independentStudyCount: 2, replicatedGeneCount: 60 });
  });

  test('nor can other samples of the same subjects', async () => {
    await server.setAttribute(
      'first',
      'donor',
      Object.fromEntries(range(12).map((sample) => [`S${sample + 1}`, `D${sample % 3}`])),
    );
    const halves = [namesOf(1, 2, 3, 7, 8, 9), namesOf(4, 5, 6, 10, 11, 12)].map((names) => ({
      ...contrast('first', names),
      subject: 'donor',
    }));
    expect(await server.result('comparison', compared(...halves), FIELDS)).toMatchObject({
      ...NOTHING,
      pairs: [{ sharedSampleCount: 0, sharedSubjectCount: 3 }],
    });
  });

  test('a second import is recognised under other names, in another order and on another scale', async () => {
    await importTable(server, 'again', {
      labels: GENES.map((gene) => gene.replace('GENE', 'T')).reverse(),
      samples: FIRST.samples.slice(2).map(({ name, group }) => ({ name: `copy of ${name}`, group })),
      values: FIRST.values.map((row) => row.slice(2).map((value) => (2 ** value).toFixed(1))).reverse(),
      kind: 'LINEAR',
    });
    const result = await server.result(
      'comparison',
      compared('first', 'second', 'again'),
      `${FIELDS} contrasts { independentStudy } pair(first: 1, second: 3) { sharedSampleCount }`,
    );
    expect(result.pair).toEqual({ sharedSampleCount: 10 });
    expect(result.pairs.map(({ sharedSampleCount }) => sharedSampleCount)).toEqual([0, 10, 0]);
    expect(result).toMatchObject({
      contrasts: [1, 2, 1].map((independentStudy) => ({ independentStudy })),
      replicatedGeneCount: 20,
    });
  });

  test('and by its accessions, whatever was done to the values', async () => {
    for (const [seed, suffix] of [
      [3, '.CEL'],
      [4, ''],
    ]) {
      const table = simulateContrast(seed, { 5: 3 }, { size: 3 });
      const samples = table.samples.map(({ group }, sample) => ({ name: `GSM7100${sample}${suffix}`, group }));
      await importTable(server, `processed ${seed}`, { ...table, samples });
    }
    const result = await server.result('comparison', compared('processed 3', 'processed 4'), FIELDS);
    expect(result).toMatchObject({ ...NOTHING, pairs: [{ sharedSampleCount: 6 }] });
  });
});

describe('levels', () => {
  test('that are not given follow the other study’s names, and give the same run', async () => {
    const { id } = await server.ask('comparison', BOTH);
    expect(await server.ask('comparison', compared({ ...contrast('first'), levels: null }, 'second'))).toMatchObject({
      id,
    });
  });

  test('that are given in opposite orders stand, with a note', async () => {
    const input = compared('first', { ...contrast('second'), levels: ['case', 'control'] });
    const { notes, genes } = await server.result(
      'comparison',
      input,
      'notes genes(filter: { replicated: true }) { nodes { gene { symbol } } }',
    );
    expect(genes.nodes.map(({ gene }) => gene.symbol).sort()).toEqual(moduleGenes(6).sort());
    expect(notes).toEqual([expect.stringContaining('Levels correspond by position')]);
  });

  test('three groups are compared by their terms alone', async () => {
    const fields =
      'notes pairs { effectCorrelation effects { totalCount } } genes { totalCount } terms(filter: { minTested: 2 }) { totalCount }';
    expect(await server.result('comparison', compared('first', BY_CLASS), fields)).toEqual({
      notes: [expect.stringContaining('leave out contrast 2')],
      pairs: [{ effectCorrelation: null, effects: { totalCount: 0 } }],
      genes: { totalCount: 0 },
      terms: { totalCount: 40 },
    });
  });

  test.each([
    [compared('first'), /from 2 to 100 contrasts and imported results, not 1/],
    [compared('first', 'secnd'), /NOT_FOUND: Contrast 2: There is no dataset "secnd"\. Did you mean "second"/],
    [
      compared('first', {
        ...BY_CLASS,
        matrix: { dataset: 'planted', samples: [{ attribute: 'class', values: ['A', 'B'] }] },
      }),
      /unclear which of "A", "B" in contrast 2/,
    ],
  ])('bad input queues nothing: %#', async (input, message) => {
    const before = await runCount();
    await expect(server.ask('comparison', input)).rejects.toThrow(message);
    expect(await runCount()).toBe(before);
  });
});

describe('twenty studies', () => {
  const names = range(20, 1).map((number) => `study ${number}`);
  const input = compared(...names);
  const attempts = () => server.sql('SELECT id, attempt, "finishedAt" FROM "Task" ORDER BY id');
  beforeAll(async () => {
    for (const [index, name] of names.entries()) {
      // Module 5 changes in all of them, 6 in two, and 7 in one.
      const shifts = { 5: 2, 6: index < 2 ? 3 : 0, 7: index === 0 ? 9 : 0 };
      await importTable(server, name, simulateContrast(100 + index, shifts, { size: 4 }));
    }
    await Promise.all(
      names.map((name) =>
        server.result('enrichment', { source: { groups: contrast(name) }, annotations: 'world' }, 'id'),
      ),
    );
  });

  async function countStatements(work) {
    const store = new Store(server.databaseUrl);
    await store.transaction(async () => {});
    const statements = jest.spyOn(pg.Client.prototype, 'query');
    try {
      await work(store);
      return statements.mock.calls.length;
    } finally {
      statements.mockRestore();
      await store.close();
    }
  }

  test('none is computed again, and only what two find replicates', async () => {
    const before = await attempts();
    const terms = await server.nodes('comparison', input, 'terms', 'term { accession } significantCount', {
      args: 'filter: { replicated: true, aspect: BIOLOGICAL_PROCESS }',
    });
    expect(terms).toEqual([
      { term: { accession: moduleTerm(5) }, significantCount: 20 },
      { term: { accession: moduleTerm(6) }, significantCount: 2 },
    ]);
    expect((await attempts()).slice(0, -1)).toEqual(before);
  });

  test('reading the table takes as many statements for all terms as for two', async () => {
    const { id } = await server.ask('comparison', input);
    const cell = 'outcome contrast { dataset { name } }';
    const read = (size) =>
      countStatements(async (store) => {
        const source = `{ run(id: "${id}") { ... on ComparisonRun { result {
          terms(first: ${size}) { totalCount nodes { term { name } studies { ${cell} test { selectedCount } } } } } } } }`;
        const contextValue = new Context({ store, methodVersions: METHOD_VERSIONS }, new AbortController().signal);
        expect((await graphql({ schema, source, contextValue })).errors).toBeUndefined();
      });
    expect(await read(1000)).toBe(await read(2));
  });

  test('computing and storing it takes as many statements for 40 terms as for 4', async () => {
    const compute = async (minTermSize) => {
      const own = { ...compared(...names.slice(0, 3)), enrichment: { minTermSize } };
      const { terms } = await server.result('comparison', own, 'terms { totalCount }');
      const [{ runId, plan, stages }] = await server.sql(`
        SELECT "runId", plan, (SELECT json_object_agg(role, "stageId") FROM "RunStage" s WHERE s."runId" = r."runId") AS stages
        FROM "RunRecord" r ORDER BY "runId" DESC LIMIT 1`);
      for (const table of ['TermComparison', 'GeneComparison', 'ResultSummary'])
        await server.sql(`DELETE FROM "${table}" WHERE "runId" = ${runId}`);
      const statements = await countStatements(async (store) =>
        store.transaction(await comparison.compute(plan, { store, runId, stages, progress() {} })),
      );
      return { terms: terms.totalCount, statements };
    };
    const [many, few] = [await compute(11), await compute(21)];
    // Only the first has findings, whose two sentences each look up their terms' names.
    expect([many.terms, few.terms, many.statements - 2]).toEqual([40, 4, few.statements]);
    expect(few.statements).toBeGreaterThan(9);
  });

  test('a comparison is listed under each dataset, goes out of date with any, and is deleted with any', async () => {
    const { id, provenance } = await server.ask('comparison', input, 'id provenance { input sources { kind name } }');
    expect(provenance.sources.filter(({ kind }) => kind === 'DATASET').map(({ name }) => name)).toEqual(names);
    expect(await server.ask('comparison', provenance.input)).toMatchObject({ id });
    const listed = async (filter) =>
      (await server.get(`{ runs(filter: { analysis: COMPARISON, ${filter} }) { nodes { id } } }`)).nodes;
    expect([await listed('dataset: "study 20"'), await listed('outdated: true')]).toEqual([[{ id }], []]);
    await server.setAttribute('study 20', 'group', { S1: 'case' });
    expect(await listed('outdated: true')).toEqual([{ id }]);

    const { stages } = await server.get(`{ run(id: "${id}") { stages { id dataset { name } } } }`);
    expect(stages.map(({ dataset }) => dataset.name)).toEqual(names);
    await expect(server.get(`mutation { deleteRun(id: "${stages[9].id}") }`)).rejects.toThrow('IN_USE');
    const before = await runCount();
    expect((await server.get('mutation { deleteDataset(name: "study 19") { runs } }')).runs).toContain(id);
    expect(await runCount()).toBe(before - 3);
  });
});

test('a gene and a term lead to their comparisons, and deleting the annotations takes them all', async () => {
  const lines = 'comparisons(replicated: true, first: 1000) { nodes { run { id } } }';
  const { data } = await server.send(`{
    gene(identifier: "GENE81", annotations: "world") { ${lines} } term(accession: "${moduleTerm(5)}", ontology: "go") { ${lines} } }`);
  const run = await server.ask('comparison', BOTH, 'id');
  for (const { comparisons } of [data.gene, data.term]) expect(comparisons.nodes).toContainEqual({ run });
  await server.get('mutation { deleteAnnotationSet(name: "world") { deleted } }');
  expect(await runCount()).toBe(0);
});
