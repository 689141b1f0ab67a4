import { requireInput } from '../../base/requireInput.js';
import { resolveGenes } from '../../catalog/genes/resolveGenes.js';
import { requireAnnotationSet, requireOntology } from '../../catalog/lookUp.js';
import { ancestorList, geneList, termGeneList, termList } from '../../catalog/ontologyLists.js';
import type { Resolvers } from '../../generated/graphql.js';
import type * as Stored from '../../generated/prisma/client.js';
import type { AnnotationSet, Ontology, Term } from '../../generated/prisma/client.js';
import type { Context } from '../../resolving/Context.js';
import { idOf, term } from '../../resolving/fields.js';
import { deleteImported } from '../../runs/deletion.js';
import { sql } from '../../store/pagedList.js';
import { fromJson } from '../../store/Store.js';

export type RelatedTermModel = { relation: Stored.Relation; termId: number };

function annotationSetNamed({ batches, db }: Context, name: string): Promise<AnnotationSet> {
  return batches.load(`annotation set ${name}`, name, async () => [await requireAnnotationSet(db, name)]);
}

function ontologyNamed({ batches, db }: Context, name: string): Promise<Ontology> {
  return batches.load(`ontology ${name}`, name, async () => [await requireOntology(db, name)]);
}

function findTerm({ batches, db }: Context, ontologyId: number, accession: string): Promise<Term | undefined> {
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
        resolveGenes(context.db, id, all),
      );
      return gene && context.batches.row('Gene', { id: gene.id });
    },
    async genes(_, args, context) {
      const { id } = await annotationSetNamed(context, args.annotations);
      return context.connection(geneList(args.search), [id], args);
    },
    async term(_, { accession, ontology }, context) {
      return findTerm(context, (await ontologyNamed(context, ontology)).id, accession.trim().replace(/^go:/i, 'GO:'));
    },
    async terms(_, args, context) {
      return context.connection(termList(args), [(await ontologyNamed(context, args.ontology)).id], args);
    },
  },
  Mutation: {
    deleteOntology: (_, args, { store }) => deleteImported(store, 'ontology', args),
    deleteCollection: (_, args, { store }) => deleteImported(store, 'collection', args),
    deleteAnnotationSet: (_, args, { store }) => deleteImported(store, 'annotation set', args),
  },
  Ontology: {
    id: idOf('ontology'),
    report: ({ report }) => fromJson(report),
  },
  AnnotationSet: {
    id: idOf('annotations'),
    ontology: ({ ontologyId }, _, { batches }) => batches.row('Ontology', { id: ontologyId }),
    report: ({ report }) => fromJson(report),
  },
  Term: {
    id: idOf('term'),
    ontology: ({ ontologyId }, _, { batches }) => batches.row('Ontology', { id: ontologyId }),
    async parents({ id }, _, { batches }) {
      const edges = await batches.rows('TermRelation', { childId: id }, sql`"parentId", relation`);
      return edges.map(({ relation, parentId }) => ({ relation, termId: parentId }));
    },
    async children({ id }, _, { batches }) {
      const edges = await batches.rows('TermRelation', { parentId: id }, sql`"childId", relation`);
      return edges.map(({ relation, childId }) => ({ relation, termId: childId }));
    },
    ancestors: ({ id }, { includeRegulates }, context) => context.whole(ancestorList(includeRegulates), [id]),
    async genes({ id, ontologyId }, args, context) {
      const set = await annotationSetNamed(context, args.annotations);
      requireInput(
        set.ontologyId === ontologyId,
        `The annotation set "${set.name}" is on another release than this term.`,
      );
      return context.connection(termGeneList(args), [id, set.id], args);
    },
  },
  RelatedTerm: { term },
  Collection: {
    id: idOf('collection'),
    report: ({ report }) => fromJson(report),
  },
  CollectionSet: {
    id: idOf('set'),
    collection: ({ collectionId }, _, { batches }) => batches.row('Collection', { id: collectionId }),
  },
  Gene: {
    id: idOf('gene'),
    annotationSet: ({ annotationSetId }, _, { batches }) => batches.row('AnnotationSet', { id: annotationSetId }),
    async annotations({ id }, { aspect }, context) {
      const annotations = await context.batches.rows('Annotation', { geneId: id }, sql`"termId", evidence, qualifier`);
      if (!aspect) return annotations;
      const terms = await Promise.all(annotations.map((annotation) => term(annotation, {}, context)));
      return annotations.filter((_, index) => terms[index].aspect === aspect);
    },
  },
  Annotation: {
    term,
    qualifier: ({ qualifier }) => qualifier || null,
  },
};
