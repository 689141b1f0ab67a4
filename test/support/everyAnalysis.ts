import { gaf, GENES, importTable, moduleGenes, moduleTerm, ORTHOLOGUE_FILES, resultsText, tsv } from './smallWorld.js';

export function analysesOf(dataset) {
  const matrix = `matrix: { dataset: "${dataset}" }`;
  const groups = `{ ${matrix}, attribute: "class", levels: ["A", "B"] }`;
  const world = 'annotations: "world"';
  const inputs = {
    quality: matrix,
    preclustering: `${matrix}, ${world}, columns: { meansBy: "hours" }, chanceRounds: 0`,
    biclustering: `${matrix}, ${world}, count: 3`,
    differentialExpression: `groups: ${groups}, ${world}`,
    enrichment: `source: { groups: ${groups} }, ${world}`,
    classification: `groups: ${groups}, ${world}`,
    geneSelection: `groups: ${groups}, ${world}, randomSets: 0`,
    releaseComparison: `source: { groups: ${groups} }, before: "world", after: "later"`,
    comparison: `contrasts: [${groups}, ${groups.replace(dataset, 'second')}], ${world}`,
  };
  return Object.entries(inputs).map(([name, input]) => [name, `input: { ${input} }`]);
}

/** Adds a run of every kind to the small world, and returns arguments that name real things, for `everyField`. */
export async function storeEveryAnalysis(server) {
  const later = GENES.map((symbol, gene) => ({
    id: `T${gene + 1}`,
    symbol,
    term: moduleTerm(1 + Math.floor(gene / 30)),
  }));
  await server.import('Annotations', { file: gaf(later) }, { name: 'later', ontology: 'go' });
  await importTable(server, 'second');
  await server.import('Collection', { file: tsv([['first', '', ...moduleGenes(1)]]) }, { name: 'sets' });
  await server.import('Results', { file: resultsText() }, { name: 'elsewhere' });
  await server.import('Orthologues', ORTHOLOGUE_FILES, { name: 'mouse' });
  const known = {
    annotations: '"world"',
    ontology: '"go"',
    identifier: '"GENE1"',
    identifiers: '["GENE1"]',
    labels: '["GENE1"]',
    accession: `"${moduleTerm(1)}"`,
    referenceTerms: `["${moduleTerm(4)}"]`,
    sample: '"S1"',
    of: '["__typename"]',
    text: '"GENE1"',
    'Query.dataset': 'name: "planted"',
    'Term.scores': 'dataset: "planted", annotations: "world"',
    'Query.design': 'groups: { matrix: { dataset: "planted" }, attribute: "class" }',
    'Query.node': `id: "${(await server.get('{ dataset(name: "planted") { id } }')).id}"`,
    'Sample.attribute': 'name: "class"',
    'Subscription.importChanged': `id: "${(await server.get('{ imports { nodes { id } } }')).nodes[0].id}"`,
  };
  const finish = async (name, input) => {
    const ask = () => server.get(`{ ${name}(${input}, wait: 60) { id status } }`);
    let run = await ask();
    while (['QUEUED', 'RUNNING'].includes(run.status)) run = await ask();
    Object.assign(known, { [`Query.${name}`]: input, 'Subscription.runChanged': `id: "${run.id}"` });
    return run.id;
  };
  const ids = {};
  for (const [name, input] of analysesOf('planted')) ids[name] = await finish(name, input);
  await finish('matching', `input: { first: "${ids.biclustering}", second: "${ids.preclustering}" }`);
  await finish('replication', `input: { from: "${ids.biclustering}", matrix: { dataset: "second" }, randomSets: 99 }`);
  await finish('prediction', `input: { forest: { stored: "${ids.classification}" }, dataset: "second" }`);
  return known;
}
