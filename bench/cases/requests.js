// From a new request to the first page of its answer, through GraphQL and on all cores.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Random } from '../../dist/methods/Random.js';
import { Lab, measured, releaseCheckout } from '../Lab.js';
import { measure } from '../measure.js';
import { referencePath } from '../readInputs.js';
import { readDisease, readHumanGenes } from '../shiftInputs.js';
import { importGo } from '../wholeRuns.js';

const COMPARED = ['GSE1145', 'GSE14924_CD4'];
const LATER_TURNS = 3;
const TERMS = 'terms { nodes { term { name } } }';
const ROWS = 'nodes { rows { totalCount } }';

/** No value is missing, so another `maxMissing` makes a new request of the same work. */
const matrix = (dataset, turn) => `matrix: { dataset: "${dataset}", maxMissing: 0.0${turn + 10} }`;
const groups = (dataset, turn, attribute = 'group') => `{ ${matrix(dataset, turn)}, attribute: "${attribute}" }`;

function listOf(human, turn) {
  const accessions = human.genes.filter(({ terms }) => terms.length > 0).map(({ accession }) => accession);
  return JSON.stringify(new Random(turn).shuffle(accessions).slice(0, 300));
}

/** The analysis, its input at each turn and its first page; then R's name for it, or null to judge it against the last release, and the ratio that it must reach. */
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
    null,
    4.7,
  ],
  'Another threshold': [
    'enrichment',
    (turn) =>
      `annotations: "human", source: { groups: ${groups(COMPARED[1], 20)} }, settings: { geneThreshold: 0.0${turn + 1} }`,
    TERMS,
    null,
    4.7,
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
    (turn) => `annotations: "human", groups: ${groups(COMPARED[1], turn + 30)}`,
    'subsets { geneCount }',
    null,
    4.7,
  ],
  Preclustering: [
    'preclustering',
    (turn) => `annotations: "human", ${matrix(COMPARED[1], turn)}`,
    `subclasses { ${ROWS} }`,
    null,
    2.75,
  ],
  Biclustering: [
    'biclustering',
    (turn) => `annotations: "human", ${matrix(COMPARED[1], turn)}`,
    `biclusters { ${ROWS} }`,
    null,
    1.75,
  ],
});

/** The first time of each kind, and the median of the next ones. */
function timeRequests(folder, options, requests) {
  return Lab.use(folder, options, async (lab) => {
    const load = (name, values, ...files) => {
      const paths = files.map((file) => referencePath(`external/${file}`));
      return lab.command('import', 'dataset', ...paths, '--name', name, '--values', values);
    };
    await importGo(lab);
    await load('mammary', 'counts', 'mammary/counts.tsv.gz', 'mammary/samples.tsv');
    for (const name of COMPARED)
      await load(name, 'log', `diseases/${name}.expression.tsv.gz`, `diseases/${name}.samples.tsv`);
    const outcomes = [];
    for (const [work, [analysis, input, page]] of requests) {
      const times = [];
      for (let turn = 0; turn <= LATER_TURNS; turn++) {
        const query = `{ ${analysis}(input: { ${input(turn)} }, wait: 60) { status result { ${page} } } }`;
        times.push(await measured(() => lab.query(query)));
        if (!times[turn].answer.result) throw new Error(`${work} is ${times[turn].answer.status}.`);
      }
      outcomes.push({ first: times.shift(), next: times.sort((a, b) => a.seconds - b.seconds)[LATER_TURNS >> 1] });
    }
    return outcomes;
  });
}

export default {
  name: 'Whole request',
  async run({ folder }) {
    const [checkout, human, studies] = [releaseCheckout(), await readHumanGenes(), join(folder, 'studies.json')];
    await writeFile(studies, JSON.stringify(await Promise.all(COMPARED.map((name) => readDisease(name, human)))));
    const inR = await measure(new URL('../peers/requests.R', import.meta.url), [referencePath('external'), studies], {
      needs: ['edgeR', 'jsonlite'],
    });
    const requests = Object.entries(requestsOf(human));
    const ours = await timeRequests(join(folder, 'store'), {}, requests);
    const released = await timeRequests(join(folder, 'released'), { checkout }, requests);
    return requests.map(([work, [, , , nameInR, must]], index) => ({
      peer: `${work}: ${nameInR ? `limma ${inR.version}, data loaded` : 'Ontomics 0.1.0'}`,
      ontomics: ours[index].next,
      other: nameInR ? { ...inR, seconds: inR[nameInR] } : released[index].next,
      must,
      agreement: `the first of its kind took ${ours[index].first.seconds.toPrecision(2)} s; 0.1.0 takes ${released[index].next.seconds.toPrecision(2)} s`,
    }));
  },
};
