import { requireInput, requireName } from '../../base/requireInput.js';
import { listed } from '../../base/wording.js';
import { withTypedCells } from '../../formats/samples/SampleAttribute.js';
import type { AttributeKind } from '../../generated/prisma/client.js';
import type { Database, Store } from '../../store/Store.js';
import { claimName } from '../lookUp.js';
import { type AttributeContent, describeAttribute } from './describeAttribute.js';
import { requireLevels, SampleTable, type StoredAttribute } from './SampleTable.js';

/** Edits of one dataset take turns, since each rewrites a whole attribute. Each raises its revision. */
export function editSampleTable<Result>(
  store: Store,
  datasetName: string,
  edit: (db: Database, table: SampleTable) => Promise<Result>,
): Promise<Result> {
  return store.transaction(async (db) => {
    await db.$executeRaw`UPDATE "Dataset" SET revision = revision + 1 WHERE name = ${datasetName}`;
    return edit(db, await SampleTable.load(db, datasetName));
  });
}

async function save(db: Database, datasetId: number, content: AttributeContent, id?: number): Promise<StoredAttribute> {
  const write = id
    ? db.attribute.update({ where: { id }, data: content })
    : db.attribute.create({ data: { ...content, datasetId } });
  return { ...(await claimName('an attribute', content.name, write)), ...content };
}

async function moveSubjectMark(db: Database, table: SampleTable, from: string, to: string | null): Promise<void> {
  await db.dataset.updateMany({
    where: { id: table.dataset.id, subjectAttribute: from },
    data: { subjectAttribute: to },
  });
}

export interface AttributeValues {
  attribute: string;
  values: readonly { sample: string; value?: string | null }[];
}

/** Sets the given samples' values, all or none, creating attributes if need be. An empty or null value removes one. */
export function setAttributeValues(
  store: Store,
  dataset: string,
  edits: readonly AttributeValues[],
): Promise<StoredAttribute[]> {
  const names = edits.map(({ attribute }) => requireName('an attribute', attribute));
  requireInput(new Set(names).size === names.length, 'Name each attribute once.');
  return editSampleTable(store, dataset, async (db, table) => {
    const saved = [];
    for (const [index, name] of names.entries()) {
      const old = table.attributes.find((attribute) => attribute.name === name);
      const typed = new Map(
        edits[index].values.map(({ sample, value }) => [table.position(sample), value?.trim() ?? '']),
      );
      const values = withTypedCells(old?.values ?? table.samples.map(() => null), typed);
      const type = old && { ...old, reference: values.includes(old.reference) ? old.reference : null };
      saved.push(await save(db, table.dataset.id, describeAttribute(name, values, type), old?.id));
    }
    return saved;
  });
}

/** An absent field stays as it is; a null reference is removed. */
export interface AttributeChanges {
  name?: string | null;
  kind?: AttributeKind | null;
  levels?: readonly string[] | null;
  reference?: string | null;
}

export function updateAttribute(
  store: Store,
  target: { dataset: string; attribute: string },
  changes: AttributeChanges,
): Promise<StoredAttribute> {
  return editSampleTable(store, target.dataset, async (db, table) => {
    const old = table.attribute(target.attribute);
    const name = changes.name == null ? old.name : requireName('an attribute', changes.name);
    const kind = changes.kind ?? (changes.levels ? 'ORDERED' : old.kind);
    const levels = changes.levels ?? old.levels;
    requireInput(!changes.levels || kind === 'ORDERED', 'Only an ORDERED attribute takes `levels`.');
    requireLevels(old, levels);
    const forgotten = old.levels.filter((level) => !levels.includes(level));
    requireInput(forgotten.length === 0, `\`levels\` must list every value, and lacks ${listed(forgotten)}.`);
    const reference = changes.reference === undefined ? old.reference : changes.reference;
    await moveSubjectMark(db, table, old.name, name);
    return save(db, table.dataset.id, describeAttribute(name, old.values, { kind, levels, reference }), old.id);
  });
}

export function deleteAttribute(
  store: Store,
  target: { dataset: string; attribute: string },
  dryRun: boolean,
): Promise<StoredAttribute> {
  return editSampleTable(store, target.dataset, async (db, table) => {
    const attribute = table.attribute(target.attribute);
    if (!dryRun) {
      await db.attribute.delete({ where: { id: attribute.id } });
      await moveSubjectMark(db, table, attribute.name, null);
    }
    return attribute;
  });
}
