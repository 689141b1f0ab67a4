import { counted } from '../../base/wording.js';
import { readScores } from '../../formats/readScores.js';
import { signedScore } from '../../methods/comparison/normalScore.js';
import { digestOf } from '../../store/digestOf.js';
import { insertRows } from '../../store/insertRows.js';
import { toJson } from '../../store/Store.js';
import { claimName } from '../lookUp.js';
import { checkScores, log10Of } from '../results/checkScores.js';
import { signResults } from '../results/signatures.js';
import type { ImportContext } from './ImportContext.js';
import { countsOf, type ImportReport, requireShortLabel } from './ImportReport.js';

export interface ResultsImport {
  file: string;
}

const MOST_SCORES = 200_000;

export async function importResults(context: ImportContext, options: ResultsImport): Promise<ImportReport> {
  const { db, name, files, progress } = context;
  const file = context.open(options.file, progress);
  const { scores: read, notes } = await readScores(file, { most: MOST_SCORES });
  const scores = checkScores(read);
  const tested = scores.filter(({ p }) => p !== null);
  const geneCount = new Set(tested.map(({ gene }) => gene)).size;
  const hasErrors = tested.every(({ standardError }) => standardError !== null && standardError > 0);
  const hasEffects = tested.some(({ effect }) => effect !== null);
  const report: ImportReport = {
    summary: `Results "${name}": tests of ${counted(geneCount, 'gene')}.`,
    counts: countsOf({ rows: scores.length, genes: geneCount }),
    notes: [
      ...notes,
      !hasEffects && 'The table has no column of log2 fold changes, so its genes have no direction.',
      tested.length > geneCount &&
        `${counted(tested.length - geneCount, 'row')} repeat a gene; the smallest p of each counts.`,
      tested.every(({ p }) => p! < 0.1) &&
        'Every p is small, so the table seems to be filtered. Its genes are the universe of an enrichment, so import all that were tested.',
    ].filter((note) => note !== false),
    files,
  };
  const data = { name, digest: digestOf(scores), geneCount, hasEffects, report: toJson(report) };
  const { id: resultsId } = await claimName('a table of results', name, db.importedResults.create({ data }));
  const rows = scores.map(({ gene, ...score }, position) => {
    const { p, effect, standardError } = score;
    const standardized =
      p === null || effect === null ? null : hasErrors ? effect / standardError! : signedScore(log10Of(p), effect);
    return { resultsId, position, label: requireShortLabel(gene, file), ...score, standardized };
  });
  await insertRows(db, 'ImportedScore', rows);
  for (const { id } of await db.annotationSet.findMany()) await signResults(db, id, resultsId);
  return report;
}
