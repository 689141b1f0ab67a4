import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link, type Location, NavigationType, NavLink, Outlet, useLocation, useNavigationType } from 'react-router';
import { IN_PLACE } from '../addresses.js';
import { useSession } from '../api/Session.js';
import { Boundary } from '../parts/Boundary.js';
import { Icon } from '../parts/Icon.js';
import logo from './logo.svg';
import { SearchBox } from './SearchBox.js';
import { chooseTheme, useTheme } from './theme.js';

function ThemeSwitch(): ReactNode {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  const label = `Use the ${other} theme`;
  return (
    <button className="quiet" aria-label={label} title={label} onClick={() => chooseTheme(other)}>
      <Icon name={other} />
    </button>
  );
}

/** Goes up with each new page. */
function usePageNumber(): number {
  const { pathname, state } = useLocation() as Location<unknown>;
  const isInPlace = useNavigationType() === NavigationType.Push && state === IN_PLACE;
  const [shown, setShown] = useState({ pathname, number: 0 });
  if (shown.pathname === pathname) return shown.number;
  const number = isInPlace ? shown.number : shown.number + 1;
  setShown({ pathname, number });
  return number;
}

/** What surrounds every page. */
export function Frame(): ReactNode {
  const { mayChange, viewer, signOut } = useSession();
  const page = usePageNumber();
  const main = useRef<HTMLElement>(null);

  // A page load would start at the top, and tell a screen reader so.
  useEffect(() => {
    if (page === 0) return;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [page]);

  return (
    <>
      <header className="top-bar">
        <a className="skip-link" href="#main">
          Skip to the content
        </a>
        <Link className="brand" to="/">
          <img src={logo} alt="" width={26} height={26} />
          Ontomics
        </Link>
        <nav aria-label="Main">
          <NavLink to="/runs" end>
            Runs
          </NavLink>
          {mayChange && <NavLink to="/new">Analyse</NavLink>}
          {mayChange && <NavLink to="/import">Import</NavLink>}
          <a href="/graphiql">API</a>
        </nav>
        <SearchBox />
        <ThemeSwitch />
        {viewer.name !== null && (
          <button
            className="quiet"
            title={`Signed in as ${viewer.name}, ${viewer.role.toLowerCase()}`}
            onClick={signOut}
          >
            Sign out
          </button>
        )}
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <Boundary key={page}>
          <Outlet />
        </Boundary>
      </main>
    </>
  );
}
