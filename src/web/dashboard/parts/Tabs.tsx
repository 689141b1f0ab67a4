import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { slug } from '../addresses.js';
import { Boundary } from './Boundary.js';

/** Views by their names, each with an address of its own. One that is false or null is not offered. */
export function Tabs({ views }: { views: Record<string, ReactNode> }): ReactNode {
  const [parameters] = useSearchParams();
  const names = Object.keys(views).filter((name) => Boolean(views[name]));
  const current = names.find((name) => slug(name) === parameters.get('view')) ?? names[0];
  const addressOf = (name: string): string =>
    `?${new URLSearchParams({ ...Object.fromEntries(parameters), view: slug(name) })}`;
  return (
    <>
      <nav className="tabs" aria-label="Views">
        {names.map((name) => (
          <Link key={name} to={addressOf(name)} aria-current={name === current ? 'page' : undefined}>
            {name}
          </Link>
        ))}
      </nav>
      <Boundary key={current}>{views[current]}</Boundary>
    </>
  );
}
