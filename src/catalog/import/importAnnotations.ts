import { startPart } from '../../base/Progress.js';
import { counted, listed } from '../../base/wording.js';
import { FormatError } from '../../formats/FormatError.js';
import { readAnnotations } from '../../formats/readAnnotations.js';
import { readGeneInfo } from '../../formats/readGeneInfo.js';
import type { Annotation, IdentifierKind } from '../../generated/prisma/client.js';
import { digestOf } from '../../store/digestOf.js';
import { insertRows, type NewRow } from '../../store/insertRows.js';
import { type Database, toJson } from '../../store/Store.js';
import { claimName, requireOntology } from '../lookUp.js';
import type { ImportContext } from './ImportContext.js';
import { countsOf, type ImportReport, requireShortLabel } from './ImportReport.js';
import { identifiersOf, type JoinedGene, joinGenes } from './joinGenes.js';
import { TermFollower } from './TermFollower.js';

export interface AnnotationsImport {
  file: string;
  ontology: string;
  genes?: string | null;
  taxon?: number | null;
}

/** Returns the genes' ids, which rise in the order given. */
async function storeGenes(
  db: Database,
  annotationSetId: number,
  taxon: number,
  { genes, identifiers }: { genes: JoinedGene[]; identifiers: Map<string, IdentifierKind>[] },
): Promise<number[]> {
  const rows = genes.map(({ namespace, accession, symbol, name, synonyms, crossReferences }) => ({
    annotationSetId,
    taxon,
    namespace,
    accession,
    symbol,
    name,
    synonyms,
    crossReferences,
  }));
  await insertRows(db, 'Gene', rows);
  const stored = await db.gene.findMany({ where: { annotationSetId }, select: { id: true }, orderBy: { id: 'asc' } });
  function* identifierRows(): Generator<NewRow<'GeneIdentifier'>> {
    for (const [index, { id: geneId }] of stored.entries()) {
      for (const [key, kind] of identifiers[index]) yield { annotationSetId, key, geneId, kind };
    }
  }
  await insertRows(db, 'GeneIdentifier', identifierRows());
  return stored.map((gene) => gene.id);
}

export async function importAnnotations(context: ImportContext, options: AnnotationsImport): Promise<ImportReport> {
  const { db, name, files, progress } = context;
  const ontology = await requireOntology(db, options.ontology);
  const file = context.open(options.file, startPart(progress, 0, 0.1, 'Reading annotations'));
  const read = await readAnnotations(file, { taxon: options.taxon ?? undefined });
  const { taxon } = read;
  const infoFile = options.genes ? context.open(options.genes, startPart(progress, 0.1, 0.2, 'Reading genes')) : null;
  const { genes, indexOfAnnotated, unjoined } = joinGenes(
    read.genes,
    infoFile ? await readGeneInfo(infoFile, { taxon }) : [],
    taxon,
  );

  const identifiers = genes.map(identifiersOf);
  for (const ofGene of identifiers) for (const key of ofGene.keys()) requireShortLabel(key, infoFile ?? file);

  const follower = await TermFollower.load(db, ontology.id);
  const distinct = new Map<string, Omit<Annotation, 'geneId'> & { gene: number }>();
  for (const { gene: annotated, term, evidence, qualifier, negated } of read.annotations) {
    const gene = indexOfAnnotated[annotated];
    if (gene < 0) continue;
    for (const { id: termId, accession } of follower.follow(term)) {
      distinct.set(`${gene}\t${accession}\t${evidence}\t${qualifier}`, { gene, termId, evidence, qualifier, negated });
    }
  }
  const notes = [...read.notes, ...follower.notes()];
  if (distinct.size === 0) {
    const problem = `No annotation names a current term of the ontology "${ontology.name}".`;
    throw new FormatError(file, [problem, ...notes].join(' '));
  }
  const sequenceCount = indexOfAnnotated.filter((gene) => gene < 0).length;
  if (sequenceCount > 0) notes.push(`Skipped ${counted(sequenceCount, 'RNAcentral sequence')} that joined no gene.`);
  if (infoFile && unjoined.length > 0) {
    notes.push(
      `${counted(unjoined.length, 'annotated gene')} matched nothing in ${infoFile.name}: ${listed(unjoined)}.`,
    );
  }
  if (!infoFile && read.format === 'GENE2GO') {
    notes.push('Genes are known by Entrez accession only; add gene_info to resolve symbols and Ensembl identifiers.');
  }

  const lines = [...distinct.keys()].sort();
  const annotations = lines.map((line) => distinct.get(line)!);
  const annotatedGenes = new Set(annotations.map(({ gene }) => gene)).size;
  const report: ImportReport = {
    summary:
      `Annotation set "${name}": ${counted(annotations.length, 'annotation')} of ` +
      `${counted(annotatedGenes, 'gene')}, taxon ${taxon}, on the ontology "${ontology.name}".`,
    counts: countsOf({
      read: read.annotations.length,
      annotations: annotations.length,
      negated: annotations.filter(({ negated }) => negated).length,
      genes: genes.length,
      annotatedGenes,
      ...(infoFile && { unjoined: unjoined.length }),
    }),
    notes,
    files,
  };

  progress(0.25, 'Storing genes');
  const data = {
    name,
    ontologyId: ontology.id,
    taxon,
    digest: digestOf({ ontology: ontology.digest, taxon, genes, lines }),
    geneCount: genes.length,
    annotationCount: annotations.length,
    report: toJson(report),
  };
  const { id } = await claimName('an annotation set', name, db.annotationSet.create({ data }));
  const geneIds = await storeGenes(db, id, taxon, { genes, identifiers });
  progress(0.6, 'Storing annotations');
  function* rows(): Generator<NewRow<'Annotation'>> {
    for (const { gene, termId, evidence, qualifier, negated } of annotations)
      yield { geneId: geneIds[gene], termId, evidence, qualifier, negated };
  }
  await insertRows(db, 'Annotation', rows());
  return report;
}
