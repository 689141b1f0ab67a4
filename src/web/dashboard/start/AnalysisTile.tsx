import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAnalyses } from '../analyses/AnalysisDescription.js';
import type { Analysis } from '../generated/operations.js';

export function AnalysisTile({
  analysis,
  to,
  children,
}: {
  analysis: Analysis;
  to: string;
  children: ReactNode;
}): ReactNode {
  const analyses = useAnalyses();
  return (
    <Link className="tile" to={to}>
      <svg className="emblem" viewBox="0 0 80 60" aria-hidden>
        {analyses[analysis].emblem.map(([tone, width, path]) => (
          <path key={path} className={tone} strokeWidth={width} d={path} />
        ))}
      </svg>
      <div>
        <strong>{analyses[analysis].name}</strong>
        <p>{children}</p>
      </div>
    </Link>
  );
}
