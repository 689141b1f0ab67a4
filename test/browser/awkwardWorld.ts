// The small world as files, with sample names that a page or a spreadsheet might take for code.
import { Random } from '../../src/methods/Random.js';
import { runOf } from '../support/downloads.js';
import {
  BY_CLASS,
  gaf,
  GENES,
  importTable,
  matrixText,
  moduleTerm,
  OBO,
  PLANTED,
  plantedValues,
  SAMPLES,
} from '../support/smallWorld.js';

export const MARKUP = '<img src=x>';
export const FORMULA = '=1+1';
export const samples = SAMPLES.map((sample, index) => ({ ...sample, name: [MARKUP, FORMULA][index] ?? sample.name }));
export const MATRIX = matrixText(
  GENES,
  samples.map(({ name }) => name),
  plantedValues(),
);

export const annotationsOf = (moduleOf) =>
  gaf(
    GENES.flatMap((symbol, gene) =>
      [...'PFC'].map((code, aspect) => ({
        id: `T${gene + 1}`,
        symbol,
        code,
        term: moduleTerm(moduleOf(gene), aspect),
      })),
    ),
  );
export const ownModule = (gene) => Math.floor(gene / 20) + 1;

/** Also a noisier "repeat" of the dataset, and annotations in which modules 1 and 12 are "swapped". */
export async function importAwkwardWorld(server) {
  await server.import('Ontology', { file: OBO }, { name: 'go' });
  await server.import('Annotations', { file: annotationsOf(ownModule) }, { name: 'world', ontology: 'go' });
  await importTable(server, 'planted', { samples });
  const random = new Random(2);
  const values = plantedValues().map((row) => row.map((value) => Number((value + 0.3 * random.normal()).toFixed(3))));
  await importTable(server, 'repeat', {
    values,
    samples: SAMPLES.map((sample) => ({ ...sample, name: `R${sample.name}` })),
  });
  const swapped = annotationsOf((gene) => (gene < 20 ? 12 : gene >= 220 ? 1 : ownModule(gene)));
  await server.import('Annotations', { file: swapped }, { name: 'swapped', ontology: 'go' });
}

const groups = { ...BY_CLASS, levels: ['A', 'B'] };
const INPUTS = {
  differentialExpression: { groups },
  enrichment: { source: { groups } },
  preclustering: { matrix: PLANTED, columns: { meansBy: 'hours' }, maxClusters: 2, chanceRounds: 0 },
  biclustering: { matrix: PLANTED, count: 3 },
  classification: { groups: BY_CLASS },
};

/** Makes these analyses before the tests of a file, and gives their addresses by the values of `Analysis`. */
export function useRuns(server, queries) {
  const addresses = {};
  beforeAll(async () => {
    for (const query of queries) {
      const id = await runOf(server, query, { ...INPUTS[query], annotations: 'world' });
      addresses[query.replace(/[A-Z]/g, '_$&').toUpperCase()] = `/runs/${id}`;
    }
  });
  return addresses;
}
