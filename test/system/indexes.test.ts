import { jest } from '@jest/globals';
import { graphql } from 'graphql';
import { METHOD_VERSIONS } from '../../src/analyses/analyses.js';
import { Context } from '../../src/resolving/Context.js';
import { schema } from '../../src/api/schema.js';
import { Store } from '../../src/store/Store.js';
import { BY_CLASS, importWorld, moduleTerm, PLANTED, range } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const RESULT_TABLES =
  /^(ResultRow|GeneSet|GeneTest|TermTest|GeneClass|Subclass|ResultSummary|TermComparison|GeneComparison|DatasetRow)$/;
const requests = (number) => {
  const matrix = { ...PLANTED, maxMissing: number / 1000 };
  const groups = { ...BY_CLASS, matrix };
  return {
    differentialExpression: { groups, annotations: 'world' },
    enrichment: { source: { groups }, annotations: 'world' },
    preclustering: { matrix, annotations: 'world', columns: { meansBy: 'hours' }, maxClusters: 2, chanceRounds: 0 },
  };
};

const comparisonOf = (number) => ({
  contrasts: ['B', 'C'].map((level) => ({ ...requests(number).differentialExpression.groups, levels: ['A', level] })),
  annotations: 'world',
});

const server = useServer(importWorld);
beforeAll(async () => {
  const waiting = range(334);
  const work = async () => {
    for (let number = waiting.pop(); number !== undefined; number = waiting.pop()) {
      for (const [analysis, input] of Object.entries(requests(number))) await server.result(analysis, input, 'id');
    }
  };
  await Promise.all(range(4).map(work));
  for (const number of range(5)) await server.result('comparison', comparisonOf(number), 'id');
  await server.sql('ANALYZE');
}, 600_000);

/** How PostgreSQL plans to read the result tables, for the statements of one query. */
async function scansOf(source) {
  const store = new Store(server.databaseUrl);
  const statements = jest.spyOn(store.pool, 'query');
  const { errors } = await graphql({
    schema,
    source,
    contextValue: new Context({ store, methodVersions: METHOD_VERSIONS }, new AbortController().signal),
  });
  expect(errors).toBeUndefined();
  const flatten = (node) => [node, ...(node.Plans ?? []).flatMap(flatten)];
  const nodes = [];
  for (const [{ text, values }] of statements.mock.calls.splice(0)) {
    const { rows } = await store.pool.query(`EXPLAIN (FORMAT JSON) ${text}`, values);
    nodes.push(...flatten(rows[0]['QUERY PLAN'][0].Plan));
  }
  await store.close();
  return nodes.filter((node) => RESULT_TABLES.test(node['Relation Name']));
}

test('with 1,000 stored runs, result pages and look-ups by gene or term stay on indexes', async () => {
  expect((await server.get('{ runs { totalCount } }')).totalCount).toBeGreaterThanOrEqual(1000);
  const [tests, terms, classes] = await Promise.all(
    Object.entries(requests(7)).map(([analysis, input]) => server.ask(analysis, input)),
  );
  const comparison = await server.ask('comparison', comparisonOf(3));
  const scans = await scansOf(`{
    comparison: run(id: "${comparison.id}") { ... on ComparisonRun { result {
      terms(first: 5, orderBy: EFFECT) { totalCount nodes { studies { outcome } } } genes(first: 5) { nodes { studies { outcome } } }
      pairs { effects(first: 5) { nodes { first } } } } } }
    tests: run(id: "${tests.id}") { ... on DifferentialExpressionRun { result {
      tests(first: 20, orderBy: MEAN, filter: { maxAdjusted: 0.5 }) { totalCount nodes { row { gene { symbol } } } } } } }
    terms: run(id: "${terms.id}") { ... on EnrichmentRun { result { terms(first: 10) { totalCount nodes { represents { id } genes { nodes { labels } } } } } } }
    classes: run(id: "${classes.id}") { ... on PreclusteringRun { result { classes(first: 5, orderBy: ICC) { nodes { subclasses { rows { nodes { labels } } } } } } } }
    gene(identifier: "GENE1", annotations: "world") { tests(first: 5) { totalCount nodes { statistic } } geneSets(first: 5) { nodes { geneCount } }
      comparisons { nodes { z } } expression { nodes { values } } }
    term(accession: "${moduleTerm(1)}", ontology: "go") { tests(first: 5) { nodes { retained } } classes(first: 5) { nodes { icc } }
      subclasses(first: 5) { nodes { icc } } biclusters { nodes { msr } } comparisons { nodes { z } } }
  }`);
  expect(new Set(scans.map((scan) => scan['Relation Name'])).size).toBe(10);
  expect(scans.find((scan) => scan['Relation Name'] === 'DatasetRow')['Recheck Cond']).toContain('name_parts');
  expect(
    scans
      .filter((scan) => !scan['Index Cond'] && !scan['Recheck Cond'])
      .map((scan) => `${scan['Node Type']} on ${scan['Relation Name']}`),
  ).toEqual([]);
});
