import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { termAddress, useChoice } from '../../addresses.js';
import { useResult, useResultList } from '../../api/useResult.js';
import { TermTestDocument, TermTestGenesDocument } from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Detail } from '../../parts/Detail.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { GeneTable } from '../../results/genes.js';
import { useRun } from '../../runs/RunScope.js';
import { tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatLog10, formatNumber, formatP, inWords } from '../../wording.js';
import { TermShift } from './ShiftDetail.js';
import { testColumns } from './termColumns.js';

function SelectedGenes({ accession }: { accession: string }): ReactNode {
  const rows = useResultList(TermTestGenesDocument, (result) => result.terms.nodes[0].genes, { accession });
  return <GeneTable title="Selected genes" caption="The strongest first." rows={rows} />;
}

function OpenTerm({
  accession,
  pick,
  shiftFirst,
}: {
  accession: string;
  pick: (accession: string | null) => void;
  shiftFirst?: boolean;
}): ReactNode {
  const { annotations } = useRun();
  const [test] = useResult(TermTestDocument, { accession }).terms.nodes;
  if (!test) return null;
  const { term, oddsRatio, represents } = test;
  const shift = test.shift && (
    <Boundary>
      <TermShift accession={accession} />
    </Boundary>
  );
  const termPage = (
    <Link className="button" to={termAddress(annotations!.ontology.name, accession)}>
      Open the term's page
    </Link>
  );
  return (
    <Detail
      subject={accession}
      kicker={`${inWords(term.aspect)} · ${accession}`}
      title={term.name}
      actions={termPage}
      onClose={() => pick(null)}
    >
      {shiftFirst && shift}
      <Stats>
        <Stat
          label="Selected genes"
          value={`${formatNumber(test.selectedCount)} of ${formatNumber(test.annotatedCount)}`}
          note={`${formatNumber(test.expectedCount)} expected`}
        />
        {oddsRatio && (
          <Stat
            label="Odds ratio"
            value={oddsRatio.estimate}
            note={`95%: ${formatNumber(oddsRatio.lower)} to ${formatNumber(oddsRatio.upper)}`}
          />
        )}
        {Object.entries({ 'Fisher p': test.fisher, 'KS p': test.ks, 'Matched p': test.matched }).map(
          ([label, outcome]) =>
            outcome && (
              <Stat
                key={label}
                label={label}
                value={formatLog10(outcome.log10P)}
                note={outcome.adjusted !== null && `q = ${formatP(outcome.adjusted)}`}
              />
            ),
        )}
      </Stats>
      <SelectedGenes accession={accession} />
      {!shiftFirst && shift}
      {represents.length > 0 && (
        <TableCard
          title="Similar terms"
          caption="Retained terms that say much the same, and are grouped under this one."

          {...tableOf(represents, [
            text('Term', (other) => other.term.name, { width: 280 }),
            ...testColumns(represents).slice(0, 4),
          ])}
          onPick={(other) => pick(other.term.accession)}
          visibleRows={6}
        />
      )}
    </Detail>
  );
}

/** The panel of the term that the address names, if any. */
export function TermDetail({ shiftFirst }: { shiftFirst?: boolean }): ReactNode {
  const [accession, pick] = useChoice('term');
  return <Boundary>{accession && <OpenTerm accession={accession} pick={pick} shiftFirst={shiftFirst} />}</Boundary>;
}
