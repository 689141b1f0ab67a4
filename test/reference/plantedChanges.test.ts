// Real samples of one kind are split at random, and a random fifth of the genes is halved in one arm. The changed genes
// belong to no process, so the right number of enriched terms is none. Each aspect is held to a false discovery rate of
// 5% and no lower, so a single term is allowed for.
import { Random } from '../../src/methods/Random.js';
import { dataPath, readTable, readText, report, server, sum } from '../support/referenceData.js';
import { importTable, range } from '../support/smallWorld.js';

function readStudy(folder, file, isWanted) {
  const [header, ...rows] = readText(dataPath(`${folder}/${file}`))
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  const columns = readTable(dataPath(`${folder}/samples.tsv`))
    .filter(isWanted)
    .map(({ sample }) => header.indexOf(sample));
  return {
    labels: rows.map(([label]) => label),
    values: rows.map((row) => columns.map((column) => Number(row[column]))),
  };
}

/** Keeps each read with probability one half; many reads at once by the normal approximation. */
function thin(count, random) {
  if (count > 100) return Math.round(count / 2 + (Math.sqrt(count) / 2) * random.normal());
  return range(count).filter(() => random.uniform() < 0.5).length;
}

const PLATFORMS = {
  counts: {
    read: () => readStudy('external/tcga6', 'counts.tsv.gz', (row) => row.class === 'ACC'),
    halve: thin,
    options: () => ({ kind: 'COUNTS' }),
  },
  microarrays: {
    read: () => readStudy('packaged/leukaemia', 'expression.tsv.gz', (row) => row.lineage === 'B'),
    halve: (value) => value - 1,
    options: () => ({ probes: readText(dataPath('packaged/probes/hgu95av2.tsv.gz')) }),
  },
};

async function plant(dataset, study, perGroup, { halve, options }, seed = 100 * perGroup + 1) {
  const random = new Random(seed);
  const columns = random.shuffle(range(study.values[0].length)).slice(0, 2 * perGroup);
  expect(columns).toHaveLength(2 * perGroup);
  const values = study.values.map((row) => {
    const isChanged = random.uniform() < 0.2;
    return columns.map((column, index) => (isChanged && index >= perGroup ? halve(row[column], random) : row[column]));
  });
  const samples = columns.map((column, index) => ({ name: `s${column}`, arm: index < perGroup ? 'a' : 'b' }));
  await importTable(server, dataset, { labels: study.labels, samples, values, ...options() });
  return { matrix: { dataset }, attribute: 'arm' };
}

describe.each(Object.entries(PLATFORMS))('on %s', (platform, kind) => {
  let study;
  beforeAll(() => void (study = kind.read()));

  async function enrich(groups, settings = {}) {
    const { selectedCount, aspects } = await server.result(
      'enrichment',
      { source: { groups }, annotations: 'human', settings },
      'selectedCount aspects { retainedTerms }',
    );
    return { selectedCount, retained: sum(aspects.map(({ retainedTerms }) => retainedTerms)) };
  }

  test.each([3, 5, 12, 25])('changes in random genes retain at most a term at %i a group', async (perGroup) => {
    const groups = await plant(`planted ${platform} ${perGroup}`, study, perGroup, kind);
    const { selectedCount, retained } = await enrich(groups);
    const withoutMatching = (await enrich(groups, { matchGenes: false })).retained;
    report(`${platform}, ${perGroup} a group`, { selectedCount, retained, withoutMatching });
    expect(retained).toBeLessThanOrEqual(1);
    if (platform === 'counts' && perGroup >= 12) expect(withoutMatching).toBeGreaterThan(10);
  });
});

test('nor does any term replicate between two such studies', async () => {
  const contrasts = [];
  for (const [seed, type] of ['ACC', 'KICH'].entries()) {
    const study = readStudy('external/tcga6', 'counts.tsv.gz', (row) => row.class === type);
    contrasts.push(await plant(`planted ${type}`, study, 25, PLATFORMS.counts, seed + 1));
  }
  const replicated = async (enrichment) =>
    (await server.result('comparison', { contrasts, annotations: 'human', enrichment }, 'replicatedTermCount'))
      .replicatedTermCount;
  const counts = report('two planted studies', {
    replicated: await replicated({}),
    withoutMatching: await replicated({ matchGenes: false }),
  });
  expect(counts.replicated).toBe(0);
  expect(counts.withoutMatching).toBeGreaterThan(0);
});
