import type { ReactNode } from 'react';
import { formatNumber } from '../wording.js';

export function Stats({ children }: { children: ReactNode }): ReactNode {
  return <dl className="stats">{children}</dl>;
}

/** A headline figure, left out if it has no value. */
export function Stat({
  label,
  value,
  note,
}: {
  label: string;
  value?: number | string | null;
  note?: ReactNode;
}): ReactNode {
  if (value == null) return null;
  return (
    <div>
      <dt>{label}</dt>
      <dd className="value">{typeof value === 'number' ? formatNumber(value) : value}</dd>
      {note && <dd className="note">{note}</dd>}
    </div>
  );
}

/** Names beside their values; those without one are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value != null &&
          value !== '' && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
