import { type ReactNode, useId } from 'react';

interface CardProps {
  title: string;
  /** How to read it. */
  caption?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Card({ title, caption, actions, children }: CardProps): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {actions && <div className="actions">{actions}</div>}
        {caption && <p className="caption">{caption}</p>}
      </header>
      {children}
    </section>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="card empty">
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}
