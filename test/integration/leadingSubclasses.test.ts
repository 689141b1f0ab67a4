import { gaf, GENES, importWorld, moduleGenes, moduleTerm, PLANTED } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);

test('a preclustering leads with the planted subclasses, folds their copies, and shows the opposites', async () => {
  // Module 12's term gets the genes of module 4 as well, half of which rise with the hours while half fall.
  const annotations = GENES.flatMap((symbol, gene) => {
    const modules = moduleGenes(4).includes(symbol)
      ? [4, 12]
      : moduleGenes(12).includes(symbol)
        ? []
        : [Math.floor(gene / 20) + 1];
    return modules.map((module) => ({ id: `T${gene + 1}`, symbol, term: moduleTerm(module) }));
  });
  await server.import('Annotations', { file: gaf(annotations) }, { name: 'twice', ontology: 'go' });
  const { findings, subclasses, classes } = await server.result(
    'preclustering',
    { matrix: PLANTED, annotations: 'twice', columns: { meansBy: 'hours' }, maxClusters: 2 },
    `findings
     subclasses(first: 2, filter: { leading: true }, orderBy: RANK) { nodes { id rank geneCount peaks troughs variants { repeats { id } } } }
     classes(filter: { opposed: true }) { nodes { term { accession } opposites { peaks } } }`,
  );
  expect(subclasses.nodes.map(({ rank }) => rank)).toEqual([1, 2]);
  expect(subclasses.nodes.map(({ geneCount, peaks, troughs }) => [geneCount, ...peaks, ...troughs]).sort()).toEqual([
    [10, '0', '101'],
    [10, '101', '0'],
  ]);
  for (const { id, variants } of subclasses.nodes) expect(variants).toEqual([{ repeats: { id } }]);
  for (const module of [4, 12]) {
    const { opposites } = classes.nodes.find(({ term }) => term.accession === moduleTerm(module));
    expect(opposites.flatMap(({ peaks }) => peaks).sort()).toEqual(['0', '101']);
  }
  expect(findings.join(' ')).toMatch(
    /10 genes led by .* peak at hours 101, and are lowest at hours 0\..*The clearest is "module (4|12) process"/,
  );
});
