import { Random } from '../../src/methods/Random.js';
import {
  dataPath,
  importChiaretti,
  importOnce,
  importStudy,
  readTable,
  report,
  server,
  sum,
} from '../support/referenceData.js';
import { matrixText, range, sheetText } from '../support/smallWorld.js';

/** The distinct leading terms of 20 biclusters, from the search that ranked by p and folded only shared cells. */
const UNFOLDED_TERMS = {
  GSE1145: 7,
  GSE1297: 10,
  GSE14924_CD4: 12,
  GSE16759: 6,
  GSE19420: 7,
  GSE22780: 6,
  GSE24739_G0: 10,
  GSE38666_stroma: 8,
  GSE6956C: 7,
  bladder: 8,
  leukaemia: 9,
  tcga6: 13,
};

const IMPORTS = {
  bladder: () =>
    importStudy(
      'bladder',
      'packaged/bladder/expression.tsv.gz',
      'log',
      '--probes',
      dataPath('packaged/probes/hgu133a.tsv.gz'),
    ),
  leukaemia: importChiaretti,
  tcga6: () => importStudy('tcga6', 'external/tcga6/counts.tsv.gz', 'counts'),
};
const importDisease = (name) => {
  const path = (ending) => dataPath(`external/diseases/${name}.${ending}`);
  return importOnce(name, path('expression.tsv.gz'), 'log', '--samples', path('samples.tsv'));
};

const FIELDS = `warning associations { attribute } terms(first: 1, filter: { retained: true }) { nodes { term { name } } }`;
const inputOf = (dataset) => ({ matrix: { dataset }, annotations: 'human', count: 20 });

/** Each bicluster with its genes, where a row of no known gene stands for itself. */
async function biclustersOf(dataset) {
  await (IMPORTS[dataset] ?? importDisease)(dataset);
  const biclusters = await server.nodes('biclustering', inputOf(dataset), 'biclusters', `id ${FIELDS}`);
  for (const bicluster of biclusters) {
    bicluster.genes = new Set();
    for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage;) {
      const { rows } = await server.get(`{ geneSet(id: "${bicluster.id}") {
        rows(first: 1000, after: ${JSON.stringify(page.endCursor)}) { nodes { labels gene { accession } } pageInfo { hasNextPage endCursor } } } }`);
      for (const { labels, gene } of rows.nodes) bicluster.genes.add(gene?.accession ?? labels[0]);
      page = rows.pageInfo;
    }
  }
  return biclusters;
}

function describeList(biclusters) {
  const isRepeat = ({ genes }, at) =>
    biclusters
      .slice(0, at)
      .some((earlier) => [...genes].filter((gene) => earlier.genes.has(gene)).length > genes.size / 2);
  const terms = new Set(biclusters.flatMap(({ terms }) => terms.nodes.map(({ term }) => term.name)));
  return { count: biclusters.length, repeats: biclusters.filter(isRepeat).length, terms: terms.size };
}

describe('the first 20 biclusters of twelve studies', () => {
  const names = Object.keys(UNFOLDED_TERMS);
  let found;
  beforeAll(async () => {
    found = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await biclustersOf(name)])));
  });

  test('are distinct, and have more leading terms than unfolded ones', () => {
    const lists = names.map((name) => report(name, { ...describeList(found[name]), unfolded: UNFOLDED_TERMS[name] }));
    for (const { count, repeats } of lists) {
      expect(count).toBe(20);
      expect(repeats).toBeLessThanOrEqual(2);
    }
    const totals = report('leading terms', {
      terms: sum(lists.map(({ terms }) => terms)),
      unfolded: sum(lists.map(({ unfolded }) => unfolded)),
      studiesWithMore: lists.filter(({ terms, unfolded }) => terms > unfolded).length,
    });
    expect(totals.terms).toBeGreaterThan(totals.unfolded);
    expect(totals.studiesWithMore).toBeGreaterThan(names.length / 2);
  });

  test('have one that goes with lineage among leukaemia’s first five', () => {
    const clearest = found.leukaemia.slice(0, 5).map(({ associations }) => associations[0]?.attribute);
    expect(report('leukaemia goes with', clearest)).toContain('lineage');
  });

  test('warn of bladder’s batches, and only of those', () => {
    const warned = found.bladder.map(({ warning }) => warning !== null);
    expect(warned).toContain(true);
    expect(warned).toEqual(
      found.bladder.map(({ associations }) => associations.some(({ attribute }) => attribute === 'batch')),
    );
  });
});

/** Gives each subject another's attributes, and shuffles its hours among its samples. */
function shuffleFlu(sheet, random) {
  const subjects = [...new Set(sheet.map(({ Subject }) => Subject))].map((name) =>
    sheet.filter(({ Subject }) => Subject === name),
  );
  const donors = random.shuffle([...subjects]);
  return subjects.flatMap((own, at) => {
    const { Condition, Gender, Age } = donors[at][0];
    const hours = random.shuffle(own.map(({ Hours }) => Hours));
    return own.map(({ sample, Subject }, place) => ({ sample, Subject, Condition, Gender, Age, Hours: hours[place] }));
  });
}

function shuffleSamples(sheet, random) {
  return random.shuffle([...sheet]).map((row, at) => ({ ...row, sample: sheet[at].sample }));
}

test.each([
  ['flu', shuffleFlu],
  ['leukaemia', shuffleSamples],
])('with the attributes of %s shuffled, no bicluster goes with any', async (study, shuffle) => {
  const sheet = readTable(dataPath(`packaged/${study}/samples.tsv`));
  const names = sheet.map(({ sample }) => sample);
  // Each shuffle is a run of its own, so a part of the rows stands for all.
  const rows = readTable(dataPath(`packaged/${study}/expression.tsv.gz`)).slice(0, 400);
  const files = matrixText(
    range(rows.length).map((row) => `g${row}`),
    names,
    rows.map((row) => names.map((name) => row[name])),
  );
  const countAssociations = async (dataset, samples) => {
    await server.import('Dataset', { files, samples: sheetText(samples) }, { name: dataset, values: 'LOG' });
    const biclusters = await server.nodes(
      'biclustering',
      { matrix: { dataset }, count: 20 },
      'biclusters',
      'associations { attribute }',
    );
    return sum(biclusters.map(({ associations }) => associations.length));
  };
  const [real, ...shuffled] = await Promise.all([
    countAssociations(`${study} unshuffled`, sheet),
    ...range(4).map((seed) => countAssociations(`${study} attributes ${seed}`, shuffle(sheet, new Random(seed)))),
  ]);
  report(`associations in ${study}`, { real, shuffled });
  expect(real).toBeGreaterThan(0);
  expect(shuffled).toEqual([0, 0, 0, 0]);
});
