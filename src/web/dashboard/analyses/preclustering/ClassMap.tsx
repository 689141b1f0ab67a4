import { type ReactNode, useMemo } from 'react';
import { useChoice } from '../../addresses.js';
import { useResult } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import { PreclusteringDocument } from '../../generated/operations.js';
import { TextPicker } from '../../parts/TextPicker.js';
import { useComponents } from '../../results/components.js';
import { number, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { ClassDetail } from './ClassDetail.js';
import {
  COURSE_COLUMNS,
  matchingClasses,
  type Subclass,
  SUBCLASS_COLUMNS,
  subclassName,
  useClasses,
  useColumnMeaning,
  usePickedClass,
  wasSplit,
} from './classes.js';
import { drawBiplots } from './drawBiplots.js';
import { drawIcc } from './drawIcc.js';

export function ClassMap(): ReactNode {
  const { split, unsplit } = useResult(PreclusteringDocument);
  const { classes, subclasses } = useClasses();
  const { columnsLabel, ordered } = useColumnMeaning();
  const { across, upward, picker } = useComponents(classes[0].scores.length);
  const { pickedClass, shownId, pick } = usePickedClass({ classes, subclasses });
  const [wanted, setWanted] = useChoice('highlight');
  const highlighted = useMemo(() => (wanted ? new Set(matchingClasses(classes, wanted)) : null), [classes, wanted]);
  const ofSplitClasses = useMemo(
    () => subclasses.filter(({ geneClass, icc }) => wasSplit(geneClass) && icc !== null && geneClass.icc !== null),
    [subclasses],
  );
  const accession = pickedClass?.term.accession;
  const picked = useMemo(() => [accession, shownId].filter((key) => key != null), [accession, shownId]);
  const leading = subclasses.filter(({ rank }) => rank !== null);
  const scores = [across, upward].flatMap((component) => [
    number(`PC${component + 1}`, (row: Subclass) => row.scores[component]),
    number(`Class PC${component + 1}`, (row: Subclass) => row.geneClass.scores[component]),
  ]);
  const [name, , genes, , ...others] = SUBCLASS_COLUMNS;

  return (
    <>
      {leading.length > 0 && (
        <TableCard
          title="Distinct responses"
          caption="The subclasses beyond chance, the strongest first, with near copies folded under them. Click a row for its genes."
          {...tableOf(leading, [
            ...COURSE_COLUMNS,
            text('Variants', ({ variants }) => variants.map(subclassName).join('; '), { width: 180 }),
          ])}
          isPicked={({ id }) => id === shownId}
          onPick={({ id }) => pick(id)}
          visibleRows={8}
        />
      )}
      {split && unsplit && (
        <Figure
          title="Biplots before and after the split"
          caption="Each point is the mean profile of a class or subclass. One that lies far out responds strongly, and most at the loadings in its direction. Click a point for its genes."
          controls={
            <>
              <TextPicker
                label="Highlight"
                placeholder="Words or GO accessions, with commas"
                value={wanted}
                onChange={setWanted}
              />
              {picker}
            </>
          }
          draw={drawBiplots}
          data={{ classes, subclasses, split, unsplit, highlighted, columnsLabel, ordered, across, upward }}
          table={tableOf(subclasses, [...SUBCLASS_COLUMNS, ...scores])}
          picked={picked}
          onPick={pick}
        />
      )}
      <div className="with-side stretched">
        <TableCard
          title="Subclasses"
          caption={`${leading.length > 0 ? 'The distinct responses, and then the' : 'The'} farthest from the centre first.`}
          {...tableOf(subclasses, [name, genes, ...others])}
          isPicked={({ id }) => id === shownId}
          onPick={({ id }) => pick(id)}
          visibleRows={11}
        />
        <Figure
          title="ICC before and after"
          caption="ICC is the mean correlation between a set's genes. Above the line, the split made it tighter."
          draw={drawIcc}
          data={{ subclasses: ofSplitClasses }}
          table={{ rows: ofSplitClasses, columns: SUBCLASS_COLUMNS }}
          empty="No class was split."
          picked={picked}
          onPick={pick}
        />
      </div>
      {pickedClass && <ClassDetail geneClass={pickedClass} onClose={() => pick(null)} />}
    </>
  );
}
