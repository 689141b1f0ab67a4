import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formAddress } from '../addresses.js';
import { useSession } from '../api/Session.js';
import type { StudyDesignFragment } from '../generated/operations.js';
import { useRun } from '../runs/RunScope.js';
import { Confounders, Pairings } from './DesignFacts.js';

/** What a result's design leaves out. Pairs lead to the run's form, with their attribute as the subject. */
export function DesignNotices({ design }: { design: StudyDesignFragment }): ReactNode {
  const { id, analysis } = useRun();
  const { mayChange } = useSession();
  const offer = (subject: string): ReactNode =>
    mayChange && (
      <Link className="button" to={formAddress(analysis, { like: id, subject })}>
        Pair by {subject}
      </Link>
    );
  return (
    <>
      <Confounders design={design} />
      <Pairings design={design} offer={offer} />
    </>
  );
}
