import { execute, type ExecutionResult, type GraphQLSchema } from 'graphql';
import { Context } from '../../resolving/Context.js';
import { type GraphQLRequest, parseWithinLimits } from '../limits/parseWithinLimits.js';
import { describeError, excuseFaults } from '../presentError.js';
import { piecesOf } from '../sendInPieces.js';

export interface Asker {
  schema: GraphQLSchema;
  /** Of the request that wants the figures. */
  context: Context;
}

async function resultOf(request: GraphQLRequest, { schema, context }: Asker): Promise<object> {
  const own = new Context(context.services, context.signal, { ...context.caller, role: 'READER' });
  const document = parseWithinLimits(schema, request);
  const result: ExecutionResult = await execute({
    schema,
    document,
    variableValues: request.variables,
    contextValue: own,
  });
  if (own.budget.refusal) throw own.budget.refusal;
  if (!result.errors) return result;
  await excuseFaults(result.errors, context);
  throw result.errors[0].originalError ?? result.errors[0];
}

/** Answers a view's query as `/graphql` would answer a reader, within a budget of its own. */
export async function answerQuestion(body: string, asker: Asker): Promise<string> {
  const result = await resultOf(JSON.parse(body) as GraphQLRequest, asker).catch((error: unknown) => ({
    errors: [describeError(error)],
  }));
  let text = '';
  for await (const piece of piecesOf(result)) text += piece;
  return text;
}
