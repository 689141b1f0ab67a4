import { type ReactNode, useEffect, useRef } from 'react';
import { Boundary } from './Boundary.js';
import { Icon } from './Icon.js';

interface Props {
  /** What is shown; another one starts afresh. */
  subject: string;
  kicker: string;
  title: string;
  actions?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** A panel at the side about the point or row that was picked. The page stays usable beside it. */
export function Detail({ subject, kicker, title, actions, onClose, children }: Props): ReactNode {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    panel.current?.focus();
    return () => opener?.focus({ preventScroll: true });
  }, [subject]);

  return (
    <aside
      className="detail"
      ref={panel}
      tabIndex={-1}
      aria-label={title}
      onKeyDown={({ key, target }) => key === 'Escape' && !(target as Element).closest('dialog') && onClose()}
    >
      <header>
        <div>
          <p className="kicker">{kicker}</p>
          <h2>{title}</h2>
        </div>
        <div className="actions">
          {actions}
          <button className="quiet" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
      </header>
      <div className="stack" key={subject}>
        <Boundary>{children}</Boundary>
      </div>
    </aside>
  );
}
