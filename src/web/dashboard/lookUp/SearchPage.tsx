import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useChoice } from '../addresses.js';
import { useFreshAnswer } from '../api/useAnswer.js';
import { PageHeader } from '../frame/PageHeader.js';
import { SearchDocument } from '../generated/operations.js';
import { groupBy } from '../groupBy.js';
import { Boundary } from '../parts/Boundary.js';
import { Empty } from '../parts/Card.js';
import { tableOf, text as textColumn } from '../tables/columns.js';
import { TableCard } from '../tables/TableCard.js';
import { findings } from './findings.js';

const MOST = 200;

function Findings({ text }: { text: string }): ReactNode {
  const kinds = groupBy(findings(useFreshAnswer(SearchDocument, { text, first: MOST }), text), ({ kind }) => kind);
  if (kinds.size === 0) {
    return (
      <Empty title="Nothing was found">
        Genes are found by the start of a symbol or accession; terms, studies and samples by any part of their name.
      </Empty>
    );
  }
  return (
    <div className="pair">
      {[...kinds].map(([kind, rows]) => (
        <TableCard
          key={kind}
          title={`${kind}s`}
          caption={rows.length >= MOST && `The ${MOST} closest matches.`}

          {...tableOf(rows, [
            textColumn(kind, (row) => row.name, {
              width: kind === 'Term' ? 300 : 130,
              show: (row) => <Link to={row.address}>{row.name}</Link>,
            }),
            textColumn('About', (row) => row.about, { width: 230 }),
          ])}
          visibleRows={9}
        />
      ))}
    </div>
  );
}

export function SearchPage(): ReactNode {
  const text = useChoice('text')[0]?.trim();
  return (
    <>
      <PageHeader kicker="Search" title={text ? `“${text}”` : 'Search'} />
      <Boundary key={text}>
        {text ? <Findings text={text} /> : <Empty title="Type into the search box above" />}
      </Boundary>
    </>
  );
}
