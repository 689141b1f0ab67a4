// From a new request to the first page of its answer, through GraphQL and on all cores.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Random } from '../../dist/methods/Random.js';
import { Lab, measured } from '../Lab.js';
import { measure } from '../measure.js';
import { referencePath } from '../readInputs.js';
import { readDisease, readHumanGenes } from '../shiftInputs.js';
import { importSeeds } from '../wholeRuns.js';

const COMPARED = ['GSE1145', 'GSE14924_CD4'];
const TERMS = 'terms { nodes { term { name } } }';
const ROWS = 'nodes { rows { totalCount } }';

/** No value is missing, so another `maxMissing` makes a new request of the same work. */
const matrix = (dataset, turn) => `matrix: { dataset: "${dataset}", maxMissing: 0.0${turn + 1} }`;
const groups = (dataset, turn, attribute = 'group') => `{ ${matrix(dataset, turn)}, attribute: "${attribute}" }`;

function listOf(human, turn) {
  const accessions = human.genes.filter(({ terms }) => terms.length > 0).map(({ accession }) => accession);
  return JSON.stringify(new Random(turn).shuffle(accessions).slice(0, 300));
}

/** The analysis, its input at each turn and its first page; then the peer's name for it and the ratio, or a limit in seconds. */
const requestsOf = (human) => ({
  'Gene test, 12 samples of counts': [
    'differentialExpression',
    (turn) => `groups: ${groups('mammary', turn, 'CellType')}`,
    'tests { nodes { row { labels } pValue { adjusted } } }',
    'test',
    2,
  ],
  'Enrichment of 300 genes': [
    'enrichment',
    (turn) => `annotations: "human", source: { list: { genes: ${listOf(human, turn)} } }`,
    TERMS,
    0.15,
  ],
  'Another threshold': [
    'enrichment',
    (turn) =>
      `annotations: "human", source: { groups: ${groups(COMPARED[1], 8)} }, settings: { geneThreshold: 0.0${turn + 1} }`,
    TERMS,
    0.15,
  ],
  'Comparison of two studies': [
    'comparison',
    (turn) => `annotations: "human", contrasts: [${COMPARED.map((study) => groups(study, turn))}]`,
    TERMS,
    'comparison',
    10,
  ],
  'Gene selection': [
    'geneSelection',
    (turn) => `annotations: "human", groups: ${groups(COMPARED[1], turn + 4)}`,
    'findings',
    3,
  ],
  Preclustering: [
    'preclustering',
    (turn) => `annotations: "human", ${matrix(COMPARED[1], turn)}`,
    `subclasses { ${ROWS} }`,
    4,
  ],
  Biclustering: [
    'biclustering',
    (turn) => `annotations: "human", ${matrix(COMPARED[1], turn)}`,
    `biclusters { ${ROWS} }`,
    4,
  ],
});

export default {
  name: 'Whole request',
  async run({ folder }) {
    const [human, studies] = [await readHumanGenes(), join(folder, 'studies.json')];
    await writeFile(studies, JSON.stringify(await Promise.all(COMPARED.map((name) => readDisease(name, human)))));
    const inR = await measure(new URL('../peers/requests.R', import.meta.url), [referencePath('external'), studies], {
      needs: ['edgeR', 'jsonlite'],
    });
    return Lab.use(join(folder, 'store'), {}, async (lab) => {
      const load = (name, values, ...files) =>
        lab.command(
          'import',
          'dataset',
          ...files.map((file) => referencePath(`external/${file}`)),
          '--name',
          name,
          '--values',
          values,
        );
      await importSeeds(lab);
      await load('mammary', 'counts', 'mammary/counts.tsv.gz', 'mammary/samples.tsv');
      for (const name of COMPARED)
        await load(name, 'log', `diseases/${name}.expression.tsv.gz`, `diseases/${name}.samples.tsv`);
      const rows = [];
      for (const [work, [analysis, input, page, against, must = 1]] of Object.entries(requestsOf(human))) {
        const times = [];
        for (const turn of [0, 1]) {
          const query = `{ ${analysis}(input: { ${input(turn)} }, wait: 60) { status result { ${page} } } }`;
          times.push(await measured(() => lab.query(query)));
          if (!times[turn].answer.result) throw new Error(`${work} is ${times[turn].answer.status}.`);
        }
        const hasPeer = typeof against === 'string';
        rows.push({
          peer: `${work}: ${hasPeer ? `limma ${inR.version}, data loaded` : `${against} s at most`}`,
          ontomics: times[1],
          other: hasPeer ? { ...inR, seconds: inR[against] } : { seconds: against, peakMegabytes: 0 },
          must,
          agreement: `the first of its kind took ${times[0].seconds.toPrecision(2)} s`,
        });
      }
      return rows;
    });
  },
};
