import { sortedSet } from '../../base/collections.js';
import { requireInput } from '../../base/requireInput.js';
import { unknownName } from '../../base/wording.js';
import type { EvidenceFilter } from '../../generated/graphql.js';
import { sql, type Sql } from '../../store/pagedList.js';

const CODES =
  'EXP IDA IPI IMP IGI IEP HTP HDA HMP HGI HEP IBA IBD IKR IRD ISS ISO ISA ISM IGC RCA TAS NAS IC ND IEA NR'.split(' ');

/** The condition for the annotations `a` that analyses count: never NOT, and ND (no data) only if it is asked for. */
export function countedAnnotation(filter?: EvidenceFilter | null): Sql {
  if (filter?.only) return sql`(NOT a.negated AND a.evidence = ANY(${filter.only}))`;
  return sql`(NOT a.negated AND a.evidence <> ALL(${['ND', ...(filter?.exclude ?? [])]}))`;
}

/** The filter in its canonical form. */
export function requireEvidenceFilter(filter?: EvidenceFilter | null): EvidenceFilter | null {
  const codes = sortedSet((filter?.only ?? filter?.exclude ?? []).map((code) => code.toUpperCase()));
  const unknown = codes.find((code) => !CODES.includes(code));
  if (unknown !== undefined) throw unknownName('evidence code', unknown, CODES);
  if (!filter?.only) return codes.length > 0 ? { exclude: codes } : null;
  requireInput(codes.length > 0, '`only` needs at least one evidence code.');
  return { only: codes };
}
