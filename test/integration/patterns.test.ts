import { Random } from '../../src/methods/Random.js';
import {
  GENES,
  importTable,
  importWorld,
  moduleGenes,
  moduleTerm,
  PARENT_TERM,
  PLANTED,
  plantedValues,
  range,
  SAMPLES,
} from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const labelsOf = ({ rows }) => rows.nodes.map(({ labels }) => labels[0]);
const closeTo = (values) => values.map((value) => expect.closeTo(value, 9));

describe('preclustering', () => {
  const HOURS = { matrix: PLANTED, annotations: 'world', chanceRounds: 0, columns: { interactionWith: 'hours' } };
  const mixedClass = (fields) => `classes(filter: { terms: ["${moduleTerm(4)}"] }) { nodes { ${fields} } }`;

  test('splits the class whose genes move in opposite ways', async () => {
    const fields = mixedClass('icc mahalanobis subclasses { icc mahalanobis pointsToward rows { nodes { labels } } }');
    const { columns, classes } = await server.result('preclustering', HOURS, `columns ${fields}`);
    expect(columns).toEqual(['0', '5', '12', '101']);
    const [{ icc, subclasses }] = classes.nodes;
    const [rising, falling] = ['101', '0'].map((hours) =>
      subclasses.find(({ pointsToward }) => pointsToward[0] === hours),
    );
    expect(labelsOf(rising)).toEqual(moduleGenes(4).filter((_, gene) => gene % 2));
    expect(labelsOf(falling)).toEqual(moduleGenes(4).filter((_, gene) => gene % 2 === 0));
    expect(icc).toBeLessThan(0);
    expect(Math.min(rising.icc, falling.icc)).toBeGreaterThan(0.95);
  });

  test('finds only the planted subclasses tighter than chance', async () => {
    const input = { ...HOURS, matrix: { ...PLANTED, genes: GENES.slice(40) }, maxClusters: 2, chanceRounds: 1 };
    const nodes = await server.nodes('preclustering', input, 'subclasses', 'geneClass { term { accession } }', {
      args: 'filter: { maxAdjusted: 0.05 }',
    });
    expect(nodes.map(({ geneClass }) => geneClass.term.accession)).toEqual([moduleTerm(4), moduleTerm(4)]);
  });

  test('serves the interaction table that it clustered', async () => {
    const means = plantedValues().map((row) =>
      [0, 5, 12, 101].map((hours) => mean(row.filter((_, sample) => SAMPLES[sample].hours === hours))),
    );
    const expected = (gene) =>
      means[gene].map(
        (value, level) => value - mean(means[gene]) - mean(means.map((row) => row[level])) + mean(means.flat()),
      );
    const { classes } = await server.result(
      'preclustering',
      HOURS,
      mixedClass('subclasses { rows(first: 1) { nodes { labels values } } }'),
    );
    const [{ labels, values }] = classes.nodes[0].subclasses[0].rows.nodes;
    expect(values).toEqual(closeTo(expected(GENES.indexOf(labels[0]))));
  });

  test('takes a level’s mean over its cells when attributes are crossed', async () => {
    const sampleNames = SAMPLES.filter(
      (sample) => sample.class === 'A' || (sample.class === 'B' && sample.batch === 1),
    ).map(({ name }) => name);
    const input = {
      ...HOURS,
      matrix: { ...PLANTED, sampleNames },
      columns: { meansBy: 'hours' },
      crossedWith: ['class'],
      centerGenes: false,
      maxClusters: 1,
    };
    const { classes } = await server.result(
      'preclustering',
      input,
      'classes(first: 1) { nodes { subclasses { rows(first: 1) { nodes { values } } } } }',
    );
    const cell = (hours, group) =>
      mean(
        plantedValues()[0].filter(
          (_, sample) =>
            sampleNames.includes(SAMPLES[sample].name) &&
            SAMPLES[sample].hours === hours &&
            SAMPLES[sample].class === group,
        ),
      );
    expect(classes.nodes[0].subclasses[0].rows.nodes[0].values).toEqual(
      closeTo([0, 5, 12, 101].map((hours) => (cell(hours, 'A') + cell(hours, 'B')) / 2)),
    );
  });

  test('counts its classes, keeps every gene, and ranks the mixed class first only after the split', async () => {
    const { counts, classes, roc } = await server.result(
      'preclustering',
      HOURS,
      `counts { classes unchanged split subclasses } classes { nodes { geneCount components leftOver { totalCount } subclasses { geneCount } } }
       roc(referenceTerms: ["${moduleTerm(4)}", "GO:0000000"]) { split { area } absentTerms }`,
    );
    const split = classes.nodes.filter(({ components }) => components > 1).length;
    expect(counts).toEqual({
      classes: 12,
      split,
      unchanged: 12 - split,
      subclasses: classes.nodes.flatMap((own) => own.subclasses).length,
    });
    const kept = classes.nodes.map(({ leftOver, subclasses }) =>
      subclasses.reduce((sum, own) => sum + own.geneCount, leftOver.totalCount),
    );
    expect(kept).toEqual(range(12).map(() => 20));
    expect(roc.absentTerms).toEqual(['GO:0000000']);
    expect(roc.split.area).toBeGreaterThan(0.8);
  });

  test('propagates along is_a and part_of, up to a largest size', async () => {
    const input = { ...HOURS, propagate: true, minGenes: 21, maxGenes: 100 };
    const { classes } = await server.result(
      'preclustering',
      input,
      'classes { nodes { geneCount term { accession } } }',
    );
    expect(classes.nodes).toEqual([{ geneCount: 40, term: { accession: PARENT_TERM } }]);
  });

  test('finds nothing as a result, and refuses two columns', async () => {
    expect(
      await server.result('preclustering', { ...HOURS, minGenes: 50 }, 'emptyReason split { explainedVariance }'),
    ).toEqual({
      emptyReason: 'No term of this aspect has 50 genes of the matrix.',
      split: null,
    });
    const flat = { ...HOURS, matrix: { ...PLANTED, genes: ['GENE1'], sampleNames: ['S1', 'S2', 'S3'] }, columns: null };
    expect((await server.result('preclustering', flat, 'counts { classes }')).counts.classes).toBe(0);
    await expect(
      server.ask('preclustering', { ...HOURS, matrix: { ...PLANTED, sampleNames: ['S1', 'S2'] } }),
    ).rejects.toThrow('at least 3 columns: "hours" has 2 levels');
  });

  test('survives a column of zeros and identical rows', async () => {
    const values = plantedValues().map((row, gene, all) => [0, ...(gene < 20 ? all[0] : row).slice(1)]);
    await importTable(server, 'degenerate', { values });
    const input = { matrix: { dataset: 'degenerate' }, annotations: 'world', centerGenes: false, chanceRounds: 0 };
    const { classes } = await server.result('preclustering', input, 'classes { nodes { model reason } }');
    expect(classes.nodes.map(({ model }) => model !== null)).toEqual(range(12).map((module) => module > 0));
    expect(classes.nodes[0].reason).toMatch(/same|identical/);
  });

  test('hands a subclass to the next analysis, in another dataset too', async () => {
    const { classes } = await server.result(
      'preclustering',
      HOURS,
      mixedClass('subclasses { id rows { nodes { labels } } }'),
    );
    const [subclass] = classes.nodes[0].subclasses;
    await importTable(server, 'by accession', { labels: GENES.map((_, gene) => `T${gene + 1}`) });
    for (const dataset of ['planted', 'by accession']) {
      const input = {
        groups: { matrix: { dataset, genesFrom: subclass.id }, attribute: 'class' },
        annotations: 'world',
      };
      const tests = await server.nodes('differentialExpression', input, 'tests', 'row { gene { symbol } }');
      expect(tests.map(({ row }) => row.gene.symbol).sort()).toEqual(labelsOf(subclass));
      expect((await server.ask('differentialExpression', input, 'stages { analysis }')).stages).toEqual([
        { analysis: 'PRECLUSTERING' },
      ]);
    }
    await expect(server.ask('quality', { matrix: { ...PLANTED, genesFrom: 'subclass_1_9999' } })).rejects.toThrow(
      'NOT_FOUND',
    );
  });
});

describe('SMOB', () => {
  const input = { matrix: { dataset: 'gaps', orderBy: 'hours' }, algorithm: 'SMOB', count: 4 };
  const values = plantedValues().map((row, gene) =>
    row.map((value, sample) => ((gene + 3 * sample) % 17 === 0 ? null : value)),
  );
  const FIELDS =
    'id msa msr volume samples { name attribute(name: "hours") } rows(first: 1000) { nodes { labels values } } band { lower upper }';
  beforeAll(() => importTable(server, 'gaps', { values }));

  test('returns complete cells of the matrix, in its order, with their measures', async () => {
    const biclusters = await server.nodes('biclustering', input, 'biclusters', FIELDS);
    expect(biclusters.map(({ id }) => id.split('_')[2])).toEqual(['0', '1', '2', '3']);
    for (const { msa, msr, volume, samples, rows, band } of biclusters) {
      const cells = labelsOf({ rows }).map((label) =>
        samples.map(({ name }) => values[GENES.indexOf(label)][Number(name.slice(1)) - 1]),
      );
      expect(rows.nodes.map((row) => row.values)).toEqual(cells);
      expect(cells.flat()).not.toContain(null);
      const hours = samples.map(({ attribute }) => Number(attribute));
      expect(hours).toEqual(hours.toSorted((first, second) => first - second));
      const residues = cells.flatMap((row) =>
        row.map((value, column) => value - mean(row) - mean(cells.map((other) => other[column])) + mean(cells.flat())),
      );
      const widths = band.upper.map((upper, column) => upper - band.lower[column]);
      const area = widths.slice(1).reduce((sum, width, column) => sum + (width + widths[column]) / 2, 0);
      expect([msa, msr, volume]).toEqual(
        closeTo([area, mean(residues.map((residue) => residue ** 2)), cells.flat().length]),
      );
    }
  });

  test('tests each bicluster’s terms, which changes none of them', async () => {
    const fields =
      'msa rows(first: 1000) { nodes { labels } } terms { nodes { term { accession } annotatedCount selectedCount } }';
    const plain = await server.nodes('biclustering', input, 'biclusters', fields);
    const annotated = await server.nodes('biclustering', { ...input, annotations: 'world' }, 'biclusters', fields);
    expect(annotated.map(({ msa }) => msa)).toEqual(plain.map(({ msa }) => msa));
    const checked = annotated.flatMap((bicluster) =>
      range(12, 1).flatMap((module) =>
        bicluster.terms.nodes
          .filter(({ term }) => term.accession === moduleTerm(module))
          .map((found) => [
            found.selectedCount,
            labelsOf(bicluster).filter((gene) => moduleGenes(module).includes(gene)).length,
          ]),
      ),
    );
    expect(checked).not.toEqual([]);
    for (const [stored, counted] of checked) expect(stored).toBe(counted);
  });

  test('hands a bicluster to the next analysis', async () => {
    const [{ id, rows }] = await server.nodes('biclustering', input, 'biclusters', FIELDS);
    const { accounting } = await server.result(
      'quality',
      { matrix: { dataset: 'gaps', genesFrom: id } },
      'accounting { analysed }',
    );
    expect(accounting.analysed).toBe(rows.nodes.length);
    expect(await server.get(`{ geneSet(id: "${id}") { __typename geneCount } }`)).toEqual({
      __typename: 'Bicluster',
      geneCount: rows.nodes.length,
    });
  });
});

describe('the default search', () => {
  const FIELDS = 'pattern inverted pValue { p } samples { name } rows(first: 1000) { nodes { labels } }';
  const genes = range(16, 30);
  const conditions = range(14, 10);
  const search = async (dataset, sign, options = {}) => {
    const random = new Random(3);
    const profile = SAMPLES.map(() => 2 * random.normal());
    const values = GENES.map((_, gene) =>
      SAMPLES.map((_, sample) =>
        genes.includes(gene) && conditions.includes(sample)
          ? sign(gene) * profile[sample] + gene / 20
          : 2 * random.normal(),
      ),
    );
    await importTable(server, dataset, { values });
    const found = await server.nodes('biclustering', { matrix: { dataset }, ...options }, 'biclusters', FIELDS, {
      args: 'filter: { maxP: 0.05 }',
    });
    expect(found.map((own) => [labelsOf(own), own.samples.map(({ name }) => name)])).toEqual([
      [genes.map((gene) => GENES[gene]), conditions.map((sample) => SAMPLES[sample].name)],
    ]);
    return found[0];
  };

  test('finds a planted pattern, names it, and finds nothing else significant', async () => {
    expect((await search('shifted', () => 1, { inverted: false })).pattern).toBe('SHIFTING');
  });

  test('takes in inverted rows', async () => {
    const { inverted } = await search('mirrored', (gene) => (gene < 35 ? -1 : 1));
    expect(inverted).toEqual(genes.map((gene) => gene < 35));
  });
});

describe('what biclusters go with', () => {
  const FIELDS = `findings biclusters(filter: { maxP: 0.05 }) { nodes {
    name warning msa leadingTerm { name } band { turned lower upper } variantCount variants { genes geneCount samples { name } }
    associations { attribute basis level higher isBatch pValue { p adjusted } } } }`;
  const search = (dataset) =>
    server.result('biclustering', { matrix: { dataset }, annotations: 'world', count: 4 }, FIELDS);

  test('names each planted module once, by its attribute and its term', async () => {
    const { findings, biclusters } = await search('planted');
    const byTerm = biclusters.nodes.toSorted((first, second) =>
      first.leadingTerm.name.localeCompare(second.leadingTerm.name),
    );
    expect(byTerm.map(({ name }) => name)).toEqual([
      expect.stringMatching(/^higher in class = B; module 1 /),
      expect.stringMatching(/^higher in class = C; module 2 /),
      expect.stringMatching(/^(falls|rises) with hours; module 4 /),
    ]);
    for (const { msa, band, warning, associations, variantCount, variants } of biclusters.nodes) {
      const widths = band.upper.map((upper, column) => upper - band.lower[column]);
      expect(widths.slice(1).reduce((sum, width, column) => sum + (width + widths[column]) / 2, 0)).toBeCloseTo(msa, 9);
      // Unturned, the rows of module 4 that fall would make the band over two deviations wide.
      expect(mean(widths)).toBeLessThan(1.5);
      expect([band.turned, warning, associations.length, variants.length]).toEqual([true, null, 1, variantCount]);
      expect(associations[0].pValue.adjusted).toBeGreaterThanOrEqual(associations[0].pValue.p);
    }
    expect(findings).toEqual([
      expect.stringMatching(/^3 distinct biclusters stand out from chance/),
      expect.stringMatching(/^Look first at No\. 1, of 20 rows \(/),
      'Of all these, 2 go with "class" and 1 goes with "hours".',
    ]);
    const input = { matrix: PLANTED, annotations: 'world', count: 4 };
    const args = 'filter: { attribute: "hours" }';
    expect(await server.nodes('biclustering', input, 'biclusters', 'geneCount', { args })).toEqual([{ geneCount: 20 }]);
  });

  test('warns of a batch, and is outdated by a change of it', async () => {
    const samples = SAMPLES.map(({ name, class: group }) => ({ name, plate: group === 'B' ? 2 : 1 }));
    await importTable(server, 'plated', { samples });
    const { findings, biclusters } = await search('plated');
    expect(biclusters.nodes.find(({ name }) => name.includes('module 1'))).toMatchObject({
      name: expect.stringMatching(/^higher in plate = 2;/),
      warning: 'It goes most clearly with "plate", so it may come from how the samples were processed.',
      associations: [{ attribute: 'plate', basis: 'PROFILE', level: '2', higher: true, isBatch: true }],
    });
    expect(findings.at(-1)).toMatch(/^Beware of batch effects: \d go(es)? with "plate"/);
    const { id } = await server.ask('biclustering', { matrix: { dataset: 'plated' }, annotations: 'world', count: 4 });
    await server.setAttribute('plated', 'plate', { S1: '3' });
    expect(await server.get(`{ run(id: "${id}") { outdated } }`)).toEqual({ outdated: true });
  });
});
