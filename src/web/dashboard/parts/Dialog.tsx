import { type ReactNode, useId, useState } from 'react';
import { Boundary } from './Boundary.js';
import { Icon, type IconName } from './Icon.js';

interface Props {
  label: string;
  icon?: IconName;
  /** Show the icon alone. */
  compact?: boolean;
  title: string;
  wide?: boolean;
  children: (close: () => void) => ReactNode;
}

const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

/** A button and the modal dialog that it opens. */
export function DialogButton({ label, icon, compact, title, wide, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const id = useId();
  // Closing it as an element, and not by unmounting it, gives the focus back to the button.
  const close = (): void => (document.getElementById(id) as HTMLDialogElement | null)?.close();
  return (
    <>
      <button
        type="button"
        className={compact ? 'quiet' : undefined}
        {...(compact && { 'aria-label': label, title: label })}
        onClick={() => setOpen(true)}
      >
        {icon && <Icon name={icon} />}
        {!compact && label}
      </button>
      {open && (
        <dialog
          id={id}
          ref={showModal}
          className={wide ? 'wide' : undefined}
          aria-label={title}
          onClose={() => setOpen(false)}
        >
          <header>
            <h2>{title}</h2>
            <button type="button" className="quiet" aria-label="Close" onClick={close}>
              <Icon name="close" />
            </button>
          </header>
          <div className="stack">
            <Boundary>{children(close)}</Boundary>
          </div>
        </dialog>
      )}
    </>
  );
}
