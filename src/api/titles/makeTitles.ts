import { groupBy } from '../../base/collections.js';
import { loadAskedInputs } from '../../runs/askedInputs.js';
import { type Database, fromJson } from '../../store/Store.js';
import { describeContrasts, describeSettings } from './describeSettings.js';
import { describeSubject, SUBJECT_FIELDS, type TitledInput } from './describeSubject.js';

/** "DifferentialExpression" for DIFFERENTIAL_EXPRESSION, with which the names of its types begin. */
export function typeNameOf(analysis: string): string {
  return analysis.toLowerCase().replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
}

/** Titles are made when they are read, so that they follow a dataset's name. */
export async function makeTitles(db: Database, ids: number[]): Promise<string[]> {
  const runs = await db.run.findMany({
    where: { id: { in: ids } },
    select: {
      id: true,
      analysis: true,
      record: { select: { input: true } },
      stages: { select: { stage: { select: { dataset: { select: { name: true } } } } }, orderBy: { role: 'asc' } },
    },
  });
  const inputs = groupBy(await loadAskedInputs(db, ids), ({ runId }) => runId);
  const hasOneAnnotationSet = (await db.annotationSet.count()) <= 1;
  const omits = (field: string): boolean =>
    SUBJECT_FIELDS.has(field) || (hasOneAnnotationSet && field.endsWith('.annotations'));

  const titles = new Map<number, string>();
  for (const { id, analysis, record, stages } of runs) {
    const resolved = record && fromJson<TitledInput>(record.input);
    const asked = inputs.get(id)?.[0].input ?? resolved;
    if (!resolved || !asked) continue;
    const origins = [...new Set(stages.flatMap(({ stage }) => stage.dataset?.name ?? []))];
    const settings = [
      ...describeContrasts((asked as TitledInput).contrasts ?? [], omits),
      ...describeSettings(`${typeNameOf(analysis)}Input`, asked, omits),
    ];
    titles.set(
      id,
      describeSubject(asked, resolved, origins) + (settings.length > 0 ? ` (${settings.join(', ')})` : ''),
    );
  }
  return ids.map((id) => titles.get(id) ?? 'A run that was just deleted');
}
