import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { useNavigate } from 'react-router';
import { searchAddress } from '../addresses.js';
import { usePreview } from '../api/usePreview.js';
import { SearchDocument } from '../generated/operations.js';
import { findings } from '../lookUp/findings.js';
import { Icon } from '../parts/Icon.js';

const NONE = -1;

/** Suggests as one types. Enter without a suggestion leads to all that was found. */
export function SearchBox(): ReactNode {
  const id = useId();
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(NONE);
  const text = typed.trim();
  const { data } = usePreview(SearchDocument, text.length > 1 ? { text, first: 4 } : null);
  const suggestions = open && data ? findings(data, text).slice(0, 12) : [];

  function go(address: string): void {
    setTyped('');
    setActive(NONE);
    void navigate(address);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') setOpen(false);
    if (event.key === 'Enter' && text) go(suggestions[active]?.address ?? searchAddress(text));
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    setOpen(true);
    setActive(Math.max(NONE, Math.min(suggestions.length - 1, active + (event.key === 'ArrowDown' ? 1 : -1))));
  }

  return (
    <div className="search-box" role="search">
      <Icon name="search" />
      <input
        role="combobox"
        aria-label="Search"
        aria-expanded={suggestions.length > 0}
        aria-controls={id}
        aria-autocomplete="list"
        aria-activedescendant={suggestions[active] && `${id}-${active}`}
        placeholder="Search genes, terms, studies, samples"
        autoComplete="off"
        spellCheck={false}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          setOpen(true);
          setActive(NONE);
        }}
        onFocus={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      {/* Pressing on the list must not take the focus from the input, which would close it before the click. */}
      <div
        id={id}
        role="listbox"
        aria-label="Suggestions"
        hidden={suggestions.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {suggestions.map(({ kind, name, about, address }, index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => go(address)}
          >
            <strong>{name}</strong>
            <span className="muted">{about}</span>
            <span className="badge">{kind}</span>
          </div>
        ))}
      </div>
    </div>
  );
}
