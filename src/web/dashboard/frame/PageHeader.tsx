import type { ReactNode } from 'react';
import { ShowQuery } from './ShowQuery.js';

interface Props {
  /** What kind of thing the page is about. */
  kicker?: ReactNode;
  title: string;
  actions?: ReactNode;
  /** No query stands behind the page. */
  plain?: boolean;
  children?: ReactNode;
}

export function PageHeader({ kicker, title, actions, plain, children }: Props): ReactNode {
  return (
    <div className="page-header">
      <title>{`${title} · Ontomics`}</title>
      <div>
        {kicker && <p className="kicker">{kicker}</p>}
        <h1>{title}</h1>
        {children && <div className="lead">{children}</div>}
      </div>
      <div className="actions">
        {actions}
        {!plain && <ShowQuery />}
      </div>
    </div>
  );
}
