import type { Server } from 'node:http';
import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloServerPluginDrainHttpServer } from '@apollo/server/plugin/drainHttpServer';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type Request, type RequestHandler, type Response } from 'express';
import { getOperationAST, GraphQLError, type GraphQLSchema, OperationTypeNode } from 'graphql';
import { log } from '../base/log.js';
import { requireInput } from '../base/requireInput.js';
import { readSettings } from '../base/settings.js';
import type { Context } from '../resolving/Context.js';
import { type GraphQLRequest, parseWithinLimits } from './limits/parseWithinLimits.js';
import { noteErrors } from './monitoring/observeRequests.js';
import { describeError, excuseFaults, httpStatusOf, presentError } from './presentError.js';
import { sendInPieces } from './sendInPieces.js';

export interface HttpGraphQL {
  handlers: RequestHandler[];
  /** Also closes the server. */
  stop(): Promise<void>;
}

/** Read as Apollo reads it. Whatever is malformed is left for Apollo to refuse. */
function readRequest({ method, body, url }: Request): Partial<GraphQLRequest> {
  if (method !== 'GET') return body as Partial<GraphQLRequest>;
  const { query, variables, operationName } = Object.fromEntries(new URL(url, 'http://localhost').searchParams);
  return { query, operationName, variables: variables ? (JSON.parse(variables) as GraphQLRequest['variables']) : null };
}

/** Apollo has no hook between parsing and validating that may refuse, so the query is parsed here first. */
function checkLimits(schema: GraphQLSchema): RequestHandler {
  return (request, _response, next) => {
    // Apollo takes a request without a parsed body for a mistake in the server's own setup.
    request.body ??= {};
    try {
      const { query, variables, operationName } = readRequest(request);
      if (typeof query === 'string') {
        const operation = getOperationAST(
          parseWithinLimits(schema, { query, variables, operationName }),
          operationName,
        );
        requireInput(
          operation?.operation !== OperationTypeNode.SUBSCRIPTION,
          'A subscription needs a graphql-ws socket.',
        );
      }
    } catch (error) {
      if (!(error instanceof GraphQLError || error instanceof SyntaxError)) throw error;
    }
    // Other requests have a turn before a long query is parsed again.
    setImmediate(next);
  };
}

function finishAnswers(responses: WeakMap<Context['budget'], Response>): ApolloServerPlugin<Context> {
  return {
    requestDidStart: () =>
      Promise.resolve({
        didEncounterErrors: ({ errors, contextValue }) => excuseFaults(errors, contextValue),
        willSendResponse({ contextValue: { budget }, response: { body, http }, operationName }) {
          if (body.kind !== 'single') return Promise.resolve();
          if (budget.refusal) {
            body.singleResult = { errors: [describeError(budget.refusal)] };
            http.status = httpStatusOf(budget.refusal.code);
          }
          const response = responses.get(budget)!;
          noteErrors(response, body.singleResult.errors, operationName);
          if (budget.isLarge && !budget.refusal) {
            sendInPieces(response, body.singleResult);
            body.singleResult = { data: null };
          }
          return Promise.resolve();
        },
      }),
  };
}

/** Queries and mutations over HTTP, one to a request. */
export async function serveHttpGraphQL(
  server: Server,
  { schema, contextOf }: { schema: GraphQLSchema; contextOf: (response: Response) => Context },
): Promise<HttpGraphQL> {
  const responses = new WeakMap<Context['budget'], Response>();
  const apollo = new ApolloServer<Context>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // Scripts write their values into queries, so few come twice, and a cache of them would only fill memory.
    documentStore: null,
    persistedQueries: false,
    logger: log,
    formatError: presentError,
    plugins: [
      finishAnswers(responses),
      ApolloServerPluginDrainHttpServer({ httpServer: server, stopGracePeriodMillis: 2000 }),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginCacheControlDisabled(),
    ],
  });
  await apollo.start();
  const context = ({ res }: { res: Response }): Promise<Context> => {
    const made = contextOf(res);
    responses.set(made.budget, res);
    return Promise.resolve(made);
  };
  const readBody = express.json({ limit: readSettings().maxRequestMegabytes * 2 ** 20 });
  return {
    handlers: [readBody, checkLimits(schema), expressMiddleware(apollo, { context })],
    stop: () => apollo.stop(),
  };
}
