import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, inWords } from '../../base/wording.js';
import { objectToCounts, ValueProfile } from '../../formats/inferValueKind.js';
import { LoggedCounts, type Restoration } from '../../formats/LoggedCounts.js';
import type { Dataset, Prisma, ValueKind } from '../../generated/prisma/client.js';
import { digestOf } from '../../store/digestOf.js';
import { type Database, fromJson, toJson } from '../../store/Store.js';
import type { SampleTable } from '../samples/SampleTable.js';
import type { ImportReport } from './ImportReport.js';
import { describeRestoration, restoreCounts, storedRows } from './restoreCounts.js';

/** Checks that the stored values can be counts, and tells the way back if they are their logarithms. */
async function requireCounts(db: Database, dataset: Dataset): Promise<Restoration | null> {
  const [profile, logged] = [new ValueProfile(), new LoggedCounts()];
  for await (const row of storedRows(db, dataset)) {
    profile.add(row);
    logged.add(row);
  }
  const restoration = logged.conclude();
  const objection = restoration ? null : objectToCounts(profile);
  requireInput(!objection, `The values of "${dataset.name}" cannot be made counts. ${objection}`);
  return restoration;
}

/** Returns the dataset's new digest, which is the one that an import of the counts would have. */
async function replaceValues(
  db: Database,
  { dataset, samples }: SampleTable,
  restoration: Restoration,
): Promise<string> {
  const datasetId = dataset.id;
  const unfinished = await db.run.count({ where: { datasetId, task: { status: { in: ['QUEUED', 'RUNNING'] } } } });
  if (unfinished > 0) {
    const problem = `The values of "${dataset.name}" are being read by ${counted(unfinished, 'run')}.`;
    throw new OntomicsError('IN_USE', `${problem} Wait for the end, or cancel, and then try again.`);
  }
  const { values, totals } = await restoreCounts(db, dataset, restoration);
  await db.$executeRaw`
    UPDATE "Sample" SET total = (${[...totals]}::float8[])[position + 1] WHERE "datasetId" = ${datasetId}`;
  await db.tmmFactors.deleteMany({ where: { datasetId } });
  const rows = await db.datasetRow.findMany({
    where: { datasetId },
    select: { label: true },
    orderBy: { position: 'asc' },
  });
  return digestOf({ samples: samples.map(({ name }) => name), labels: rows.map(({ label }) => label), values });
}

/** Gives a stored dataset another kind of values, and returns the changes to its record. */
export async function correctValueKind(
  db: Database,
  table: SampleTable,
  valueKind: ValueKind,
): Promise<Pick<Prisma.DatasetUncheckedUpdateInput, 'valueKind' | 'digest' | 'report'>> {
  const { dataset } = table;
  const restoration = valueKind === 'COUNTS' ? await requireCounts(db, dataset) : null;
  if (valueKind === dataset.valueKind && !restoration) return {};
  const report = fromJson<ImportReport>(dataset.report);
  if (valueKind !== dataset.valueKind) {
    report.notes.push(
      `After the import, the kind of values was changed from ${inWords(dataset.valueKind)} to ${inWords(valueKind)}.`,
    );
  }
  if (restoration) report.notes.push(describeRestoration(restoration));
  const digest = restoration ? await replaceValues(db, table, restoration) : dataset.digest;
  return { valueKind, digest, report: toJson(report) };
}
