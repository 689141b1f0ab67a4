import { OntomicsError } from '../base/OntomicsError.js';
import { unknownName } from '../base/wording.js';
import type {
  AnnotationSet,
  Collection,
  Dataset,
  ImportedResults,
  Ontology,
  Orthologues,
  Study,
} from '../generated/prisma/client.js';
import { type Database, isUniqueViolation } from '../store/Store.js';

const NAMES = { select: { name: true }, orderBy: { name: 'asc' } } as const;

async function notFound(what: string, name: string, choices: Promise<{ name: string }[]>): Promise<never> {
  const names = (await choices).map((choice) => choice.name);
  throw unknownName(what, name, names, 'NOT_FOUND');
}

export async function requireOntology(db: Database, name: string): Promise<Ontology> {
  return (await db.ontology.findUnique({ where: { name } })) ?? notFound('ontology', name, db.ontology.findMany(NAMES));
}

export async function requireAnnotationSet(db: Database, name: string): Promise<AnnotationSet> {
  const found = await db.annotationSet.findUnique({ where: { name } });
  return found ?? notFound('annotation set', name, db.annotationSet.findMany(NAMES));
}

export async function optionalAnnotationSet(db: Database, name?: string | null): Promise<AnnotationSet | null> {
  return name == null ? null : requireAnnotationSet(db, name);
}

export async function requireCollection(db: Database, name: string): Promise<Collection> {
  const found = await db.collection.findUnique({ where: { name } });
  return found ?? notFound('collection', name, db.collection.findMany(NAMES));
}

export async function requireResults(db: Database, name: string): Promise<ImportedResults> {
  const found = await db.importedResults.findUnique({ where: { name } });
  return found ?? notFound('table of results', name, db.importedResults.findMany(NAMES));
}

export async function requireOrthologues(db: Database, name: string): Promise<Orthologues> {
  const found = await db.orthologues.findUnique({ where: { name } });
  return found ?? notFound('table of orthologues', name, db.orthologues.findMany(NAMES));
}

export async function requireStudy(db: Database, name: string): Promise<Study> {
  return (await db.study.findUnique({ where: { name } })) ?? notFound('study', name, db.study.findMany(NAMES));
}

export async function requireDataset(db: Database, name: string): Promise<Dataset> {
  return (await db.dataset.findUnique({ where: { name } })) ?? notFound('dataset', name, db.dataset.findMany(NAMES));
}

export function nameTaken(what: string, name: string): OntomicsError {
  return new OntomicsError(
    'NAME_TAKEN',
    `There is already ${what} named "${name}". Choose another name, or delete it.`,
  );
}

/** Awaits a write that gives something its name. */
export async function claimName<Written>(what: string, name: string, write: Promise<Written>): Promise<Written> {
  try {
    return await write;
  } catch (error) {
    throw isUniqueViolation(error) ? nameTaken(what, name) : error;
  }
}
