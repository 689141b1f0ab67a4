import type { ReactNode } from 'react';
import { Link } from 'react-router';

export function NotFound({ what }: { what: string }): ReactNode {
  return (
    <div className="card empty">
      <title>Not found · Ontomics</title>
      <h1>There is no such {what}</h1>
      <p>It may have been renamed or deleted, or the address may be incomplete.</p>
      <Link className="button" to="/">
        Go to the start page
      </Link>
    </div>
  );
}
