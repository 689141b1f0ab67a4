// A made-up organism with planted answers: 240 genes in 12 modules of 20, each module a term in every aspect.
import { Random } from '../../src/methods/Random.js';

export const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);
export const tsv = (rows) => rows.map((row) => row.join('\t')).join('\n') + '\n';

const ASPECTS = [
  { namespace: 'biological_process', code: 'P', root: 'GO:0008150' },
  { namespace: 'molecular_function', code: 'F', root: 'GO:0003674' },
  { namespace: 'cellular_component', code: 'C', root: 'GO:0005575' },
];
export const GENES = range(240, 1).map((number) => `GENE${number}`);
export const moduleGenes = (module) => GENES.slice((module - 1) * 20, module * 20);
export const moduleTerm = (module, aspect = 0) => `GO:${aspect + 1}0000${String(module).padStart(2, '0')}`;
/** Module 1 is a kind of it, module 2 a part of it, and module 3 regulates it. */
export const PARENT_TERM = 'GO:1000100';

const stanza = (id, name, namespace, ...lines) => [
  `[Term]`,
  `id: ${id}`,
  `name: ${name}`,
  `namespace: ${namespace}`,
  ...lines,
];
const TO_PARENT = [
  `is_a: ${PARENT_TERM}`,
  `relationship: part_of ${PARENT_TERM}`,
  `relationship: regulates ${PARENT_TERM}`,
];

export const OBO = [
  ['format-version: 1.2', 'data-version: releases/2020-01-01'],
  ...ASPECTS.flatMap(({ namespace, root }, aspect) => [
    stanza(root, namespace, namespace),
    ...range(12, 1).map((module) =>
      stanza(
        moduleTerm(module, aspect),
        `module ${module} ${namespace.split('_')[1]}`,
        namespace,
        `is_a: ${root}`,
      ).concat((aspect === 0 && TO_PARENT[module - 1]) || []),
    ),
  ]),
  stanza(PARENT_TERM, 'parent process', 'biological_process', 'alt_id: GO:1000199', 'is_a: GO:0008150'),
  stanza('GO:9000001', 'obsolete replaced', 'biological_process', 'is_obsolete: true', `replaced_by: ${moduleTerm(5)}`),
  stanza('GO:9000002', 'obsolete alone', 'biological_process', 'is_obsolete: true', `consider: ${moduleTerm(5)}`),
]
  .map((lines) => lines.join('\n') + '\n')
  .join('\n');

export function gaf(annotations) {
  const lines = annotations.map(
    ({ db = 'TEST', id, symbol, term, qualifier = '', evidence = 'IDA', code = 'P', synonyms = '' }) => [
      ...[db, id, symbol, qualifier, term, 'PMID:1', evidence, '', code, `${symbol} protein`, synonyms],
      ...['protein', 'taxon:9606', '20200101', 'TEST', '', ''],
    ],
  );
  return '!gaf-version: 2.1\n' + tsv(lines);
}

/** The aspects overlap in part: the first 2 genes of a module lack a function, and the last 3 a component. */
const GAF = gaf(
  GENES.flatMap((symbol, gene) =>
    ASPECTS.flatMap(({ code }, aspect) =>
      (aspect === 1 && gene % 20 < 2) || (aspect === 2 && gene % 20 >= 17)
        ? []
        : {
            id: `T${gene + 1}`,
            symbol,
            synonyms: `OLD${gene + 1}`,
            code,
            term: moduleTerm(Math.floor(gene / 20) + 1, aspect),
          },
    ),
  ),
);

export const SAMPLES = range(36).map((sample) => ({
  name: `S${sample + 1}`,
  class: 'ABC'[Math.floor(sample / 12)],
  hours: [101, 5, 12, 0][sample % 4],
  batch: (Math.floor(sample / 4) % 3) + 1,
}));

/** Module 1 is up by 3 in class B, module 2 in class C. Half of module 4 rises with the hours, and half falls. */
export function plantedValues() {
  const random = new Random(1);
  return GENES.map((_, gene) =>
    SAMPLES.map((sample) => {
      const module = Math.floor(gene / 20) + 1;
      const byClass = (module === 1 && sample.class === 'B') || (module === 2 && sample.class === 'C') ? 3 : 0;
      const byHours = module === 4 ? (gene % 2 ? 1 : -1) * [0, 5, 12, 101].indexOf(sample.hours) : 0;
      return Number((8 + byClass + byHours + 0.4 * random.normal()).toFixed(3));
    }),
  );
}

export const matrixText = (labels, sampleNames, values) =>
  tsv([['gene', ...sampleNames], ...values.map((row, index) => [labels[index], ...row.map((value) => value ?? 'NA')])]);
export const sheetText = (samples) =>
  tsv([['sample', ...Object.keys(samples[0]).slice(1)], ...samples.map(Object.values)]);

export function importTable(
  client,
  name,
  { labels = GENES, samples = SAMPLES, values = plantedValues(), probes = null, ...options } = {},
) {
  const names = samples.map((sample) => sample.name);
  const files = { files: matrixText(labels, names, values), samples: sheetText(samples), ...(probes && { probes }) };
  return client.import('Dataset', files, { name, values: options.kind ?? 'LOG', study: options.study });
}

/** Imports the ontology "go", the annotation set "world" and the dataset "planted". */
export async function importWorld(client) {
  await client.import('Ontology', { file: OBO }, { name: 'go' });
  await client.import('Annotations', { file: GAF }, { name: 'world', ontology: 'go' });
  await importTable(client, 'planted', { study: 'trial' });
}

export const PLANTED = { dataset: 'planted' };
export const BY_CLASS = { matrix: PLANTED, attribute: 'class' };
/** A biclustering that takes minutes, to have something to interrupt. */
export const endless = (seed) => ({
  matrix: PLANTED,
  algorithm: 'SMOB',
  count: 1000,
  smob: { generations: 500 },
  seed,
});

/** A table as DESeq2 writes it, in which module 1 rises; or with a `sign` of −1 falls. */
export function resultsText(sign = 1) {
  const random = new Random(2);
  const lines = GENES.map((gene, index) => {
    const change = sign * ((index < 20 ? 3 : 0) + 0.1 * random.normal());
    const p = index < 20 ? 1e-9 * (1 + index) : Math.exp(-50 * change ** 2);
    return [gene, 100 + index, change, 0.1, change / 0.1, p, Math.min(1, 10 * p)];
  });
  return tsv([['', 'baseMean', 'log2FoldChange', 'lfcSE', 'stat', 'pvalue', 'padj'], ...lines]);
}

/** Mouse genes of the same numbers. The last has no orthologue, and the one before it has two. */
export const MOUSE_GENES = GENES.map((gene) => gene.replace('GENE', 'Gene'));
export const ORTHOLOGUE_FILES = {
  genes: tsv(
    MOUSE_GENES.map((symbol, gene) => [10090, 5001 + gene, symbol, '-', '-', '-', 1, '-', symbol, 'protein-coding']),
  ),
  file: tsv([
    ['Gene name', 'Human gene name'],
    ...range(239).map((gene) => [MOUSE_GENES[gene], GENES[gene]]),
    ['Gene239', 'GENE240'],
  ]),
};
