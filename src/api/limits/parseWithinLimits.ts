import { type DocumentNode, getOperationAST, GraphQLError, type GraphQLSchema, Kind, parse } from 'graphql';
import { OntomicsError } from '../../base/OntomicsError.js';
import { readSettings } from '../../base/settings.js';
import type { Fragments } from '../../resolving/mergeSelections.js';
import { pastLimit } from '../../resolving/pastLimit.js';
import { unstorableText } from '../../store/databaseErrors.js';
import { priceOperation } from './priceOperation.js';
import { requireModestShape } from './requireModestShape.js';

/** Room for the scores of every human gene, written into the query itself. */
const MAX_TOKENS = 1_000_000;

export interface GraphQLRequest {
  query: string;
  variables?: Record<string, unknown> | null;
  operationName?: string | null;
}

/** JSON can hold half of a surrogate pair, which GraphQL's own syntax cannot. Libraries would each fail in their way. */
function hasBrokenText(value: unknown): boolean {
  if (typeof value === 'string') return /\p{Surrogate}/u.test(value);
  return typeof value === 'object' && value !== null && Object.values(value).some(hasBrokenText);
}

function parseAndCheck(schema: GraphQLSchema, { query, variables, operationName }: GraphQLRequest): DocumentNode {
  if (hasBrokenText(variables)) throw unstorableText();
  const document = parse(query, { maxTokens: MAX_TOKENS });
  const fragments = Object.create(null) as Fragments;
  for (const definition of document.definitions) {
    if (definition.kind === Kind.FRAGMENT_DEFINITION) fragments[definition.name.value] = definition;
  }
  requireModestShape(document, fragments);
  const operation = getOperationAST(document, operationName);
  const cost = operation ? priceOperation(operation, { schema, fragments, variables: variables ?? {} }) : 0;
  if (cost > readSettings().maxCost) {
    const advice = 'Nested lists multiply, so ask for smaller pages with `first`.';
    throw pastLimit('maxCost', `The query costs ${cost.toLocaleString('en-US')}, and the limit is %. ${advice}`);
  }
  return document;
}

/** Makes every check of size that needs no data. Throws GraphQL's own error for bad syntax. */
export function parseWithinLimits(schema: GraphQLSchema, request: GraphQLRequest): DocumentNode {
  try {
    return parseAndCheck(schema, request);
  } catch (error) {
    if (error instanceof RangeError)
      throw new OntomicsError('TOO_LARGE', 'The request is nested too deeply to be read.');
    if (error instanceof GraphQLError && error.message.includes(`${MAX_TOKENS} tokens`)) {
      throw new OntomicsError(
        'TOO_LARGE',
        'The query has over a million words and signs. Send long lists as variables.',
      );
    }
    throw error;
  }
}
