import { Link } from 'react-router';
import type { LocatedSetFragment } from '../../generated/operations.js';
import { type Column, text } from '../../tables/columns.js';
import { setAddress, setName } from '../geneSets.js';

export function setColumn<Row>(name: string, setOf: (row: Row) => LocatedSetFragment): Column<Row> {
  return text(name, (row) => setName(setOf(row)), {
    width: 220,
    show: (row) => <Link to={setAddress(setOf(row))}>{setName(setOf(row))}</Link>,
  });
}
