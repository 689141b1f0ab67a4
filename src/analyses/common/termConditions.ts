import type { TermTestFilter } from '../../generated/graphql.js';
import { contains, type Sql, sql, when } from '../../store/pagedList.js';

/** The conditions of a result list on the table `term`. */
export function termConditions(filter: Pick<TermTestFilter, 'aspect' | 'terms' | 'search'>): (Sql | null)[] {
  return [
    when(filter.aspect, (aspect) => sql`term.aspect::text = ${aspect}`),
    when(filter.terms, (accessions) => sql`term.accession = ANY(${accessions})`),
    when(filter.search, (text) => contains(sql`term.accession || ' ' || term.name`, text)),
  ];
}
