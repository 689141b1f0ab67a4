import { requireInput } from '../../base/requireInput.js';
import { resolveGenes } from '../../catalog/genes/resolveGenes.js';
import { requireAnnotationSet, requireOntology } from '../../catalog/lookUp.js';
import { ancestorList, geneList, termGeneList, termList } from '../../catalog/ontologyLists.js';
import type { Resolvers } from '../../generated/graphql.js';
import type * as Stored from '../../generated/prisma/client.js';
import type { AnnotationSet, Ontology, Term } from '../../generated/prisma/client.js';
import type { Context } from '../../resolving/Context.js';
import { idOf } from '../../resolving/fields.js';
import { deleteImported } from '../../runs/deletion.js';
import { sql } from '../../store/pagedList.js';

export type RelatedTermModel = { relation: Stored.Relation; termId: number };

export function annotationSetNamed({ batches, db }: Context, name: string): Promise<AnnotationSet> {
  return batches.load(`annotation set ${name}`, name, async () => [await requireAnnotationSet(db, name)]);
}

function ontologyNamed({ batches, db }: Context, name: string): Promise<Ontology> {
  return batches.load(`ontology ${name}`, name, async () => [await requireOntology(db, name)]);
}

export function findTerm({ batches, db }: Context, ontologyId: number, accession: string): Promise<Term | undefined> {
  return batches.load(`terms of ${ontologyId}`, accession, async (accessions) => {
    const OR = [{ accession: { in: accessions } }, { alternativeIds: { hasSome: accessions } }];
    const terms = await db.term.findMany({ where: { ontologyId, OR }, orderBy: { obsolete: 'asc' } });
    return accessions.map((wanted) =>
      terms.find((found) => [found.accession, ...found.alternativeIds].includes(wanted)),
    );
  });
}

export const ontologyResolvers: Resolvers = {
  Query: {
    ontologies: (_, _args, { db }) => db.ontology.findMany({ orderBy: { name: 'asc' } }),
    annotationSets: (_, _args, { db }) => db.annotationSet.findMany({ orderBy: { name: 'asc' } }),
    collections: (_, _args, { db }) => db.collection.findMany({ orderBy: { name: 'asc' } }),
    async gene(_, { identifier, annotations }, context) {
      const { id } = await annotationSetNamed(context, annotations);
      const { gene } = await context.batches.load(`genes of ${id}`, identifier, (all) =>
        resolveGenes(context.db, id, all, { anyCase: true }),
      );
      return gene && context.batches.row('Gene', { id: gene.id });
    },
    async genes(_, args, context) {
      const { id } = await annotationSetNamed(context, args.annotations);
      return context.connection(geneList(args.search), { id }, args);
    },
    async term(_, { accession, ontology }, context) {
      return findTerm(context, (await ontologyNamed(context, ontology)).id, accession.trim().replace(/^go:/i, 'GO:'));
    },
    async terms(_, args, context) {
      const { id } = await ontologyNamed(context, args.ontology);
      return context.connection(termList(args), { id }, args);
    },
  },
  Mutation: {
    deleteOntology: (_, args, { store }) => deleteImported(store, 'ontology', args),
    deleteCollection: (_, args, { store }) => deleteImported(store, 'collection', args),
    deleteAnnotationSet: (_, args, { store }) => deleteImported(store, 'annotation set', args),
  },
  Ontology: { id: idOf('ontology') },
  AnnotationSet: { id: idOf('annotations') },
  Term: {
    id: idOf('term'),
    async parents({ id }, _, { batches }) {
      const edges = await batches.rows('TermRelation', { childId: id }, sql`"parentId", relation`);
      return edges.map(({ relation, parentId }) => ({ relation, termId: parentId }));
    },
    async children({ id }, _, { batches }) {
      const edges = await batches.rows('TermRelation', { parentId: id }, sql`"childId", relation`);
      return edges.map(({ relation, childId }) => ({ relation, termId: childId }));
    },
    ancestors: ({ id }, { includeRegulates }, context) => context.whole(ancestorList(includeRegulates), { id }),
    async genes({ id, ontologyId }, args, context) {
      const set = await annotationSetNamed(context, args.annotations);
      requireInput(
        set.ontologyId === ontologyId,
        `The annotation set "${set.name}" is on another release than this term.`,
      );
      return context.connection(termGeneList(args), { id, annotationSetId: set.id }, args);
    },
  },
  Collection: { id: idOf('collection') },
  CollectionSet: { id: idOf('set') },
  Gene: {
    id: idOf('gene'),
    async annotations({ id }, { aspect }, context) {
      const annotations = await context.batches.rows('Annotation', { geneId: id }, sql`"termId", evidence, qualifier`);
      if (!aspect) return annotations;
      const terms = await Promise.all(annotations.map(({ termId }) => context.batches.row('Term', { id: termId })));
      return annotations.filter((_, index) => terms[index].aspect === aspect);
    },
  },
  Annotation: { qualifier: ({ qualifier }) => qualifier || null },
};
