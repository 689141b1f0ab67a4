import { compareText } from '../../base/collections.js';
import { startPart } from '../../base/Progress.js';
import { counted } from '../../base/wording.js';
import { readObo } from '../../formats/readObo.js';
import { digestOf } from '../../store/digestOf.js';
import { insertRows } from '../../store/insertRows.js';
import { toJson } from '../../store/Store.js';
import { claimName } from '../lookUp.js';
import type { ImportContext } from './ImportContext.js';
import { countsOf, type ImportReport, requireShortLabel } from './ImportReport.js';

export interface OntologyImport {
  file: string;
}

export async function importOntology(context: ImportContext, options: OntologyImport): Promise<ImportReport> {
  const { db, name, files, progress } = context;
  const file = context.open(options.file, startPart(progress, 0, 0.3, 'Reading terms'));
  const { version, terms, notes } = await readObo(file);
  terms.sort((first, second) => compareText(first.accession, second.accession));
  const obsolete = terms.filter((term) => term.obsolete).length;
  const relations = terms.reduce((sum, term) => sum + term.parents.length, 0);
  const report: ImportReport = {
    summary: `Ontology "${name}": ${counted(terms.length, 'term')} (${obsolete} obsolete), ${counted(relations, 'relation')}.`,
    counts: countsOf({ terms: terms.length, obsolete, relations }),
    notes,
    files,
  };

  progress(0.3, 'Storing terms');
  const data = { name, version, digest: digestOf(terms), termCount: terms.length, report: toJson(report) };
  const { id: ontologyId } = await claimName('an ontology', name, db.ontology.create({ data }));
  await insertRows(
    db,
    'Term',
    terms.map(({ accession, name, aspect, definition, synonyms, alternativeIds, obsolete, replacedBy, consider }) => ({
      ontologyId,
      accession: requireShortLabel(accession, file),
      name,
      aspect,
      definition,
      synonyms,
      alternativeIds,
      obsolete,
      replacedBy,
      consider,
    })),
  );

  progress(0.7, 'Storing relations');
  const stored = await db.term.findMany({ where: { ontologyId }, select: { id: true, accession: true } });
  const idOf = new Map(stored.map((term) => [term.accession, term.id]));
  await insertRows(
    db,
    'TermRelation',
    terms.flatMap((term) =>
      term.parents.map(({ accession, relation }) => ({
        childId: idOf.get(term.accession)!,
        parentId: idOf.get(accession)!,
        relation,
      })),
    ),
  );
  return report;
}
