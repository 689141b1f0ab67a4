import type { PublicGeneSet } from '../../analyses/common/geneSets.js';
import { classesOfTerm, setsOfGene, testsOfGene, testsOfTerm } from '../../analyses/common/resultLookUps.js';
import type { Resolvers } from '../../generated/graphql.js';

/** From a gene or a term back to the results that involve it. */
export const lookUpResolvers: Resolvers = {
  Gene: {
    tests: ({ id }, args, context) => context.connection(testsOfGene, [id], args),
    geneSets: ({ id }, args, context) =>
      context.connection(setsOfGene, [id], args, async ({ type, runId, position }) => {
        const stored = await context.batches.row(type, { runId, position });
        return { ...stored, type } as PublicGeneSet;
      }),
  },
  Term: {
    tests: ({ id }, args, context) => context.connection(testsOfTerm(args.retained), [id], args),
    classes: ({ id }, args, context) => context.connection(classesOfTerm, [id], args),
  },
};
