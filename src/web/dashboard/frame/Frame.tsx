import { type ReactNode, useEffect, useRef } from 'react';
import { Link, NavLink, Outlet, useLocation } from 'react-router';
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

/** What surrounds every page. */
export function Frame(): ReactNode {
  const { mayChange, viewer, signOut } = useSession();
  const { pathname } = useLocation();
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(pathname);

  // A page load would start at the top, and tell a screen reader so.
  useEffect(() => {
    if (shownPath.current === pathname) return;
    shownPath.current = pathname;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [pathname]);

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
        <Boundary key={pathname}>
          <Outlet />
        </Boundary>
      </main>
    </>
  );
}
