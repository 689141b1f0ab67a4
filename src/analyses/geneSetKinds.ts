// Every kind of gene set, under the name of its type in the API and of its table.
export { kind as Bicluster } from './biclustering/geneSetKind.js';
export { panelKind as GenePanel, subsetKind as GeneSubset } from './geneSelection/geneSetKind.js';
export { kind as Subclass } from './preclustering/geneSetKind.js';
