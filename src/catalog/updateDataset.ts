import { requireName } from '../base/requireInput.js';
import type { Dataset, ValueKind } from '../generated/prisma/client.js';
import type { Store } from '../store/Store.js';
import { correctValueKind } from './import/correctValueKind.js';
import { claimName } from './lookUp.js';
import { editSampleTable } from './samples/editAttributes.js';
import { ensureStudy } from './studies.js';

/** An absent field stays as it is; null removes the description, the study or the subject. */
export interface DatasetChanges {
  name?: string | null;
  description?: string | null;
  study?: string | null;
  subject?: string | null;
  values?: ValueKind | null;
}

export function updateDataset(store: Store, name: string, changes: DatasetChanges): Promise<Dataset> {
  const { description, study, subject, values } = changes;
  return editSampleTable(store, name, async (db, table) => {
    const data = {
      name: requireName('a dataset', changes.name ?? name),
      description,
      studyId: study == null ? study : (await ensureStudy(db, study)).id,
      subjectAttribute: subject == null ? subject : table.attribute(subject).name,
      ...(values && (await correctValueKind(db, table, values))),
    };
    return claimName('a dataset', data.name, db.dataset.update({ where: { id: table.dataset.id }, data }));
  });
}
