import { type ReactNode, useMemo } from 'react';
import { useChoice } from '../../addresses.js';
import { useResult } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import { ASPECT_NAMES } from '../../figures/palette.js';
import { TermLineagesDocument, TermTestsDocument } from '../../generated/operations.js';
import { Picker } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';
import { drawTermGraph } from './drawTermGraph.js';
import { outlineGraph } from './outlineGraph.js';
import { termColumns } from './termColumns.js';
import { TermDetail } from './TermDetail.js';
import { useTopTerms } from './topTerms.js';

export function TermGraph(): ReactNode {
  const { filterFor, controls } = useTopTerms();
  const aspect = usePicker('aspect', ASPECT_NAMES);
  const count = usePicker('count', ['5', '10', '15', '20', '30'], '15');
  const [picked, pick] = useChoice('term');

  const top = useResult(TermLineagesDocument, { filter: filterFor(aspect.value), first: Number(count.value) }).terms;
  const outline = useMemo(() => outlineGraph(top.nodes.map(({ term }) => term)), [top]);
  const accessions = outline.terms.map(({ accession }) => accession);
  const tests = useResult(TermTestsDocument, { filter: { terms: accessions } }).terms.nodes;

  return (
    <>
      <Figure
        title="Top terms in the GO graph"
        caption="General terms are on the left, specific ones on the right. Besides the top terms, it shows the ancestors at which their paths meet."
        controls={
          <>
            <Picker label="Aspect" {...aspect} />
            <Picker label="Terms" {...count} />
            {controls}
          </>
        }
        draw={drawTermGraph}
        data={{ outline, tests }}
        table={{ rows: accessions.length > 0 ? tests : [], columns: termColumns(tests) }}
        empty="No such term of this aspect was retained."
        picked={picked}
        onPick={pick}
      />
      <TermDetail />
    </>
  );
}
