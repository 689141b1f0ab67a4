import { Link } from 'react-router';
import type { LocatedSetFragment } from '../../generated/operations.js';
import { setAddress, setName } from '../../results/geneSets.js';
import { type Column, text } from '../../tables/columns.js';

export function setColumn<Row>(name: string, setOf: (row: Row) => LocatedSetFragment): Column<Row> {
  return text(name, (row) => setName(setOf(row)), {
    width: 220,
    show: (row) => <Link to={setAddress(setOf(row))}>{setName(setOf(row))}</Link>,
  });
}
