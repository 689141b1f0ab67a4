import { Children, type ReactNode } from 'react';
import { inLabels } from '../inLabels.js';
import { errorMessage } from '../wording.js';

interface Props {
  tone?: 'note' | 'warning' | 'error' | 'success';
  title?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = 'note', title, action, children }: Props): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      <div>
        {title && <strong>{title}</strong>}
        {Children.map(children, (child) => (typeof child === 'string' ? inLabels(child) : child))}
      </div>
      {action}
    </div>
  );
}

export function ErrorNotice({ error }: { error: unknown }): ReactNode {
  return error ? <Notice tone="error">{errorMessage(error)}</Notice> : null;
}

export function Notes({ notes, tone }: { notes: string[]; tone?: Props['tone'] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice tone={tone}>
      {notes.map((note, index) => (
        <p key={index}>{inLabels(note)}</p>
      ))}
    </Notice>
  );
}

/** What a result found, in the sentences with which its command ends. */
export function Findings({ findings }: { findings: string[] }): ReactNode {
  return findings.length > 0 && <p className="findings">{inLabels(findings.join(' '))}</p>;
}
