import type { ReactNode } from 'react';
import { useResultList } from '../../api/useResult.js';
import { OpposedSubclassesDocument } from '../../generated/operations.js';
import { TableCard } from '../../tables/TableCard.js';
import { ClassDetail } from './ClassDetail.js';
import { COURSE_COLUMNS, useClasses, usePickedClass } from './classes.js';

export function Opposites(): ReactNode {
  const all = useClasses();
  const { pickedClass, shownId, pick } = usePickedClass(all);
  const byId = new Map(all.subclasses.map((subclass) => [subclass.id, subclass]));
  const rows = useResultList(OpposedSubclassesDocument, (result) => result.subclasses).map(({ id }) => byId.get(id)!);
  return (
    <>
      <TableCard
        title="Opposite subclasses that a flat mean hid"
        caption="Two for each class, the clearest first. Random classes split in this way too, so read q. Click a row for its genes."
        rows={rows}
        columns={COURSE_COLUMNS}
        isPicked={({ id }) => id === shownId}
        onPick={({ id }) => pick(id)}
      />
      {pickedClass && <ClassDetail geneClass={pickedClass} onClose={() => pick(null)} />}
    </>
  );
}
