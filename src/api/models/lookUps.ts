import type { GeneValues } from '../../catalog/genes/geneExpression.js';
import type { Search } from '../../catalog/searchLists.js';
import type { Dataset } from '../../generated/prisma/client.js';

export type SearchResultsModel = Search;
export type GeneExpressionModel = GeneValues & { dataset: Dataset };
