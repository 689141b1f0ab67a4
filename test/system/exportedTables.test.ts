import { downloadsFrom, readTable, runOf } from '../support/downloads.js';
import {
  BY_CLASS,
  gaf,
  GENES,
  importWorld,
  moduleGenes,
  moduleTerm,
  PLANTED,
  plantedValues,
  SAMPLES,
  tsv,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const annotations = 'world';
const GMT = tsv([
  ['first', 'a module', ...moduleGenes(1).sort()],
  ['second', '=text', ...moduleGenes(5).sort()],
]);
const training = { evaluation: 'HOLDOUT', forest: { trees: 8 } };
const half = (parity) => ({
  matrix: { ...PLANTED, sampleNames: SAMPLES.filter((_, sample) => sample % 2 === parity).map(({ name }) => name) },
  attribute: 'class',
  levels: ['A', 'B'],
});
const INPUTS = {
  quality: { matrix: PLANTED },
  differentialExpression: { groups: BY_CLASS, annotations },
  enrichment: { source: { groups: BY_CLASS }, annotations, settings: { collections: ['modules'] } },
  preclustering: { matrix: PLANTED, annotations, columns: { meansBy: 'hours' }, maxClusters: 3 },
  biclustering: { matrix: PLANTED, annotations, count: 3 },
  classification: { groups: BY_CLASS, annotations, training: { ...training, tuningTrials: 2 } },
  geneSelection: { groups: BY_CLASS, annotations, training, randomSets: 2 },
  prediction: {
    forest: { trainedOn: { groups: half(0), annotations, training: { forest: { trees: 8 }, repeats: 1 } } },
    ...PLANTED,
    attribute: 'class',
  },
  releaseComparison: { source: { groups: BY_CLASS }, before: annotations, after: 'later' },
  comparison: { contrasts: [half(0), half(1)], annotations, enrichment: { collections: ['modules'] } },
};

const ids = {};
const server = useServer(async (server) => {
  await importWorld(server);
  await server.import('Collection', { file: GMT }, { name: 'modules' });
  const later = gaf(
    GENES.slice(3).map((symbol, gene) => ({ id: `T${gene + 4}`, symbol, term: moduleTerm(1 + Math.floor(gene / 20)) })),
  );
  await server.import('Annotations', { file: later }, { name: 'later', ontology: 'go' });
  for (const [analysis, input] of Object.entries(INPUTS)) ids[analysis] = await runOf(server, analysis, input);
  INPUTS.replication = { from: ids.preclustering, matrix: PLANTED, randomSets: 99 };
  INPUTS.matching = { first: ids.biclustering, second: ids.preclustering };
  for (const analysis of ['replication', 'matching']) ids[analysis] = await runOf(server, analysis, INPUTS[analysis]);
});

const { textAt, tableOf, linesOf } = downloadsFrom(server, ids);
const resultOf = (analysis, fields) => server.result(analysis, INPUTS[analysis], fields);
const nodesOf = (analysis, list, fields) => server.nodes(analysis, INPUTS[analysis], list, fields);
const labelsOf = ({ nodes }) => nodes.map(({ labels }) => labels[0]);
const spread = (prefix, names, values) =>
  Object.fromEntries(values.map((value, index) => [`${prefix}${names[index]}`, value]));
const CLASSES = ['A', 'B', 'C'];
const ROWS = '(first: 1000) { nodes { labels values } }';

test('every analysis has a table in each format, and a workbook', async () => {
  const { enumValues } = await server.get('{ __type(name: "Analysis") { enumValues { name } } }');
  const { nodes } = await server.get('{ runs(first: 1000) { nodes { analysis downloads { name formats url } } } }');
  const runs = new Map(nodes.map((run) => [run.analysis, run.downloads]));
  for (const { name } of enumValues) {
    expect([name, runs.get(name)?.[0]?.formats]).toEqual([name, ['TSV', 'CSV', 'XLSX']]);
  }
  // A workbook reads every table of its run.
  for (const [main, ...others] of runs.values()) {
    expect(readTable(await textAt(main.url.replace(/tsv$/, 'csv')), ',')).toEqual(readTable(await textAt(main.url)));
    expect(await textAt(others.find(({ name }) => name === 'workbook').url)).toMatch(/^PK/);
  }
});

describe('tables hold exactly what the API says', () => {
  test('quality', async () => {
    const samples = await nodesOf('quality', 'samples', 'sample { name } distribution { median } scores outlier');
    expect(await tableOf('quality', 'samples')).toMatchObject(
      samples.map(({ sample, distribution, scores, outlier }) => ({
        sample: sample.name,
        librarySize: null,
        outlier,
        ...distribution,
        ...spread('PC', [1, 2, 3, 4, 5], scores),
      })),
    );
  });

  test('differential expression', async () => {
    const fields = `row { gene { symbol accession } } statistic log2FoldChange pValue { p log10P adjusted } medians
      dagostinoPearson { statistic pValue { p } }`;
    const tests = await nodesOf('differentialExpression', 'tests', fields);
    expect(await tableOf('differentialExpression', 'tests')).toMatchObject(
      tests.map(({ row, pValue, medians, dagostinoPearson: normality, ...rest }) => ({
        ...row.gene,
        ...pValue,
        ...rest,
        ...spread('median.', CLASSES, medians),
        dagostinoPearson: normality.statistic,
        dagostinoPearsonP: normality.pValue.p,
      })),
    );
  });

  test('enrichment', async () => {
    const fields = `expectedCount retained oddsRatio { estimate lower } fisher { p adjusted } ks { log10P } genes ${ROWS}`;
    const cellsOf = ({ expectedCount, retained, oddsRatio, fisher, ks, genes }) => ({
      expectedCount,
      retained,
      oddsRatio: oddsRatio?.estimate ?? null,
      oddsRatioLower: oddsRatio?.lower ?? null,
      fisherP: fisher.p,
      fisherAdjusted: fisher.adjusted,
      ksLog10P: ks?.log10P ?? null,
      genes: labelsOf(genes).join('; '),
    });
    const terms = await nodesOf('enrichment', 'terms', `term { accession name } ${fields}`);
    expect(await tableOf('enrichment', 'terms')).toMatchObject(
      terms.map((test) => ({ term: test.term.accession, ...cellsOf(test) })),
    );
    const [first, second] = await nodesOf('enrichment', 'sets', fields);
    expect(await tableOf('enrichment', 'sets')).toMatchObject([
      { collection: 'modules', set: 'first', ...cellsOf(first) },
      { set: 'second', description: "'=text", ...cellsOf(second) },
    ]);
    expect(await linesOf('enrichment', 'gene-sets.gmt')).toEqual(
      terms
        .filter(({ retained }) => retained)
        .map(({ term, genes }) => [term.accession, term.name, ...labelsOf(genes)]),
    );
  });

  test('preclustering, with the genes left over', async () => {
    const fields = `term { accession } bic leftOver ${ROWS} subclasses { id number icc meanProfile rows ${ROWS} }`;
    const classes = await nodesOf('preclustering', 'classes', fields);
    const subclasses = classes.flatMap(({ term, subclasses }) => subclasses.map((own) => ({ term, ...own })));
    const hours = [0, 5, 12, 101];
    expect(await tableOf('preclustering', 'classes')).toMatchObject(classes.map(({ bic }) => ({ bic })));
    expect(await tableOf('preclustering', 'subclasses')).toMatchObject(
      subclasses.map(({ id, icc, meanProfile }) => ({ id, icc, ...spread('meanProfile.', hours, meanProfile) })),
    );
    const leftOver = classes.map(({ term, leftOver }) => ({ term, number: null, rows: leftOver }));
    expect(leftOver.flatMap(({ rows }) => rows.nodes)).not.toEqual([]);
    const genes = await tableOf('preclustering', 'genes');
    expect(genes.map(({ term, subclass, label }) => [term, subclass, label].join()).sort()).toEqual(
      [...subclasses, ...leftOver]
        .flatMap(({ term, number, rows }) => labelsOf(rows).map((label) => [term.accession, number, label].join()))
        .sort(),
    );
    expect(await linesOf('preclustering', 'gene-sets.gmt')).toMatchObject(
      subclasses.map(({ term, number, rows }) => [
        `${term.accession}.${number}`,
        expect.any(String),
        ...labelsOf(rows),
      ]),
    );
    const { id, rows } = subclasses.at(-1);
    expect(await tableOf(id, 'profiles')).toMatchObject(rows.nodes.map(({ values }) => spread('', hours, values)));
  });

  test('biclustering', async () => {
    const fields = `id number msa inverted samples { name } rows ${ROWS} terms(first: 1000) { totalCount }`;
    const biclusters = await nodesOf('biclustering', 'biclusters', fields);
    expect(await tableOf('biclustering', 'biclusters')).toMatchObject(biclusters.map(({ id, msa }) => ({ id, msa })));
    expect(await tableOf('biclustering', 'genes')).toMatchObject(
      biclusters.flatMap(({ number, rows, inverted }) =>
        labelsOf(rows).map((label, row) => ({ bicluster: number, label, inverted: inverted[row] })),
      ),
    );
    expect(await tableOf('biclustering', 'samples')).toEqual(
      biclusters.flatMap(({ number, samples }) => samples.map(({ name }) => ({ bicluster: number, sample: name }))),
    );
    const { id, number, rows, terms } = biclusters.at(-1);
    expect(await tableOf(id, 'terms')).toMatchObject(Array(terms.totalCount).fill({ bicluster: number }));
    expect(await linesOf(id, 'gene-sets.gmt')).toEqual([
      [`bicluster-${number}`, expect.any(String), ...labelsOf(rows)],
    ]);
    const planted = plantedValues();
    const cells = await tableOf(id, 'values');
    const names = Object.keys(cells[0]).slice(2);
    expect(cells.map((row) => names.map((name) => row[name]))).toEqual(
      labelsOf(rows).map((label) => names.map((name) => planted[GENES.indexOf(label)][name.slice(1) - 1])),
    );
  });

  test('comparison', async () => {
    const evidence = 'z replicated combined { p } replication { adjusted } heterogeneity { iSquared }';
    const cellsOf = ({ z, replicated, combined, replication, heterogeneity }) => ({
      z,
      replicated,
      combinedP: combined?.p ?? null,
      replicationAdjusted: replication?.adjusted ?? null,
      iSquared: heterogeneity?.iSquared ?? null,
    });
    for (const list of ['terms', 'sets']) {
      const fields = `${evidence} oddsRatio { upper } studies { test { fisher { log10P } } }`;
      expect(await tableOf('comparison', list)).toMatchObject(
        (await nodesOf('comparison', list, fields)).map((line) => ({
          ...cellsOf(line),
          oddsRatioUpper: line.oddsRatio?.upper ?? null,
          ...spread(
            'fisherLog10P.',
            [1, 2],
            line.studies.map(({ test }) => test.fisher.log10P),
          ),
        })),
      );
    }
    const fields = `gene { symbol } ${evidence} effect { estimate } studies { test { log2FoldChange } }`;
    expect(await tableOf('comparison', 'genes')).toMatchObject(
      (await nodesOf('comparison', 'genes', fields)).map((line) => ({
        ...line.gene,
        ...cellsOf(line),
        effect: line.effect.estimate,
        ...spread(
          'log2FoldChange.',
          [1, 2],
          line.studies.map(({ test }) => test.log2FoldChange),
        ),
      })),
    );
    const [pair] = (await resultOf('comparison', 'pairs { effectCorrelation geneOverlap { jaccard } }')).pairs;
    expect(await tableOf('comparison', 'pairs')).toMatchObject([
      { first: 1, second: 2, effectCorrelation: pair.effectCorrelation, 'genes.jaccard': pair.geneOverlap.jaccard },
    ]);
  });

  test('replication and matching', async () => {
    const fields =
      'geneSet { id ... on Subclass { number geneClass { term { accession name } } } } coherence pValue { p }';
    expect(await tableOf('replication', 'sets')).toMatchObject(
      (await nodesOf('replication', 'sets', `${fields} rows ${ROWS}`)).map(({ geneSet, coherence, pValue, rows }) => ({
        geneSet: geneSet.id,
        coherence,
        p: pValue.p,
        genes: labelsOf(rows).join('; '),
        geneSetName: `${geneSet.geneClass.term.accession}.${geneSet.number} ${geneSet.geneClass.term.name}`,
      })),
    );
    const matches = await nodesOf(
      'matching',
      'matches',
      'first { id ... on Bicluster { number } } second { id } jaccard sharedGenes',
    );
    expect(await tableOf('matching', 'matches')).toMatchObject(
      matches.map(({ first, second, jaccard, sharedGenes }) => ({
        first: first.id,
        firstName: `bicluster-${first.number}`,
        second: second.id,
        jaccard,
        sharedGenes: sharedGenes.join('; '),
      })),
    );
  });

  test('a comparison of releases', async () => {
    const fields = `term { accession } outcome before { retained } after { fisher { log10P } }
      gainedSelectedCount gainedGenes { nodes { symbol } } lostCount`;
    expect(await tableOf('releaseComparison', 'terms')).toMatchObject(
      (await nodesOf('releaseComparison', 'terms', fields)).map(
        ({ term, outcome, before, after, lostCount, ...gained }) => ({
          term: term.accession,
          outcome,
          lostCount,
          'retained.before': before?.retained ?? null,
          'fisherLog10P.after': after?.fisher.log10P ?? null,
          gainedSelected: gained.gainedGenes.nodes
            .slice(0, gained.gainedSelectedCount)
            .map(({ symbol }) => symbol)
            .join('; '),
        }),
      ),
    );
  });

  const FOREST = `accuracy classes { name f1 } confusion predictions(first: 1000) { nodes { sample { name } probabilities } }
    geneImportance(first: 1000) { nodes { row { labels } shapByClass } } termImportance(first: 1000) { nodes { term { accession } shap } }`;
  async function expectForests(analysis, forests) {
    const expectRows = async (name, rowsOf) =>
      expect(await tableOf(analysis, name)).toMatchObject(
        forests.flatMap(({ forest, ...subset }) => rowsOf(forest).map((row) => ({ ...subset, ...row }))),
      );
    await expectRows('performance', ({ accuracy }) => [{ accuracy }]);
    await expectRows('classes', ({ classes, confusion }) =>
      classes.map(({ name, f1 }, row) => ({ class: name, f1, ...spread('predicted.', CLASSES, confusion[row]) })),
    );
    await expectRows('predictions', ({ predictions }) =>
      predictions.nodes.map((own) => ({
        sample: own.sample.name,
        ...spread('probability.', CLASSES, own.probabilities),
      })),
    );
    await expectRows('gene-importance', ({ geneImportance }) =>
      geneImportance.nodes.map((own) => ({ label: own.row.labels[0], ...spread('shap.', CLASSES, own.shapByClass) })),
    );
    await expectRows('term-importance', ({ termImportance }) =>
      termImportance.nodes.map(({ term, shap }) => ({ term: term.accession, shap })),
    );
  }

  test('a matrix of log values is the dataset’s own, whichever samples were for training', async () => {
    const table = await tableOf('geneSelection', 'matrix');
    expect(table.map((row) => SAMPLES.map(({ name }) => row[name]))).toEqual(plantedValues());
  });

  test('classification', async () => {
    const forest = await resultOf('classification', `${FOREST} tuning { accuracy best forest { maxFeatures } }`);
    await expectForests('classification', [{ forest }]);
    expect(await tableOf('classification', 'tuning')).toMatchObject(
      forest.tuning.map(({ forest, ...trial }) => ({ ...trial, ...forest })),
    );
  });

  test('prediction', async () => {
    const fields = `performance { accuracy rocAreas confusion }
      predictions(first: 1000) { nodes { sample { name } actual predicted seen probabilities } }`;
    const { performance, predictions } = await resultOf('prediction', fields);
    expect(await tableOf('prediction', 'predictions')).toMatchObject(
      predictions.nodes.map(({ sample, probabilities, ...rest }) => ({
        sample: sample.name,
        ...rest,
        ...spread('probability.', CLASSES, probabilities),
      })),
    );
    expect(await tableOf('prediction', 'performance')).toMatchObject([{ accuracy: performance.accuracy }]);
    expect(await tableOf('prediction', 'classes')).toMatchObject(
      performance.confusion.map((counts, row) => ({
        rocArea: performance.rocAreas[row],
        ...spread('predicted.', CLASSES, counts),
      })),
    );
  });

  test('gene selection', async () => {
    const set = `id rows ${ROWS} classification { ${FOREST} chance { accuracies } }`;
    const result = await resultOf('geneSelection', `subsets { kind ${set} } panel { ${set} }`);
    const subsets = [...result.subsets, { kind: 'PANEL', ...result.panel }];
    const forests = subsets.map(({ kind, classification }) => ({ subset: kind, forest: classification }));
    await expectForests('geneSelection', forests);
    expect((await tableOf('geneSelection', 'random-sets')).map(({ accuracy }) => accuracy)).toEqual(
      forests.flatMap(({ forest }) => forest.chance?.accuracies ?? []),
    );
    expect(await linesOf('geneSelection', 'gene-sets.gmt')).toEqual(
      subsets.map(({ kind, rows }) => [kind, 'na', ...labelsOf(rows)]),
    );
    expect((await tableOf(subsets[1].id, 'genes')).map(({ label }) => label)).toEqual(labelsOf(subsets[1].rows));
  });
});
