import { getOperationAST, print } from 'graphql';
import type { ReactNode } from 'react';
import { shownQueries } from '../api/shownQueries.js';
import { CopyButton } from '../parts/CopyButton.js';
import { DialogButton } from '../parts/Dialog.js';

function Queries(): ReactNode {
  const requests = shownQueries().map(({ key, query, variables }) => ({
    key,
    name: getOperationAST(query)?.name?.value,
    query: print(query),
    variables: JSON.stringify(variables, null, 2),
  }));
  return (
    <>
      <p className="muted">
        {requests.length > 0
          ? 'This view is drawn from these requests to /graphql.'
          : 'This view has asked for nothing yet.'}
      </p>
      {requests.map(({ key, name, query, variables }) => (
        <details key={key} open={requests.length === 1}>
          <summary>
            <span>{name}</span> {variables !== '{}' && <code className="muted">{variables.slice(0, 400)}</code>}
          </summary>
          <div className="stack">
            <div className="actions">
              <CopyButton text={query}>Copy the query</CopyButton>
              <CopyButton text={variables}>Copy its variables</CopyButton>
              {/* In the fragment, which a browser does not send, the query may be of any length. */}
              <a className="button" href={`/graphiql#${new URLSearchParams({ query, variables })}`} target="_blank">
                Open in GraphiQL
              </a>
            </div>
            <pre tabIndex={0}>{query}</pre>
            {variables !== '{}' && <pre tabIndex={0}>{variables}</pre>}
          </div>
        </details>
      ))}
    </>
  );
}

export function ShowQuery(): ReactNode {
  return (
    <DialogButton label="Show query" icon="code" title="The queries behind this view" wide>
      {() => <Queries />}
    </DialogButton>
  );
}
