// Every analysis, under the name of its query.
export { description as biclustering } from './biclustering/description.js';
export { description as classification } from './classification/description.js';
export { description as comparison } from './comparison/description.js';
export { description as differentialExpression } from './differentialExpression/description.js';
export { description as enrichment } from './enrichment/description.js';
export { description as geneSelection } from './geneSelection/description.js';
export { description as matching } from './matching/description.js';
export { description as preclustering } from './preclustering/description.js';
export { description as prediction } from './prediction/description.js';
export { description as quality } from './quality/description.js';
export { description as releaseComparison } from './releaseComparison/description.js';
export { description as replication } from './replication/description.js';
