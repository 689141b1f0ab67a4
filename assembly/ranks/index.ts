import { groups, groupSizes, groupSummaries, order, ranks, sorted, spare, values } from './layout';
import { rankValues, valueAt } from './rankValues';

export { groups, groupSizes, groupSummaries, order, reserve, sorted, values } from './layout';
export { tieSum } from './rankValues';

/** Fills `sorted` and `order` from the first `length` values, and returns how many are present. */
export function sort(length: i32): i32 {
  const count = rankValues(length);
  for (let from = order, to = sorted, end = from + 4 * count; from < end; from += 4, to += 8) {
    store<f64>(to, load<f64>(values + 8 * load<i32>(from)));
  }
  return count;
}

/** As `sort`, but leaves in `order` each value's group rather than its index. */
export function sortWithGroups(length: i32): void {
  for (let at = order, groupOf = groups, end = at + 4 * sort(length); at < end; at += 4) {
    store<i32>(at, load<i32>(groupOf + 4 * load<i32>(at)));
  }
}

/**
 * Fills `groupSummaries` and `tieSum` from the first `length` values, takes the missing ones out of `groupSizes`, and
 * returns how many are present.
 */
export function summarizeGroups(length: i32, groupCount: i32): i32 {
  const count = rankValues(length);
  if (count < length) discountMissing(length);
  memory.fill(groupSummaries, 0, 16 * groupCount);
  const leads = spare;
  memory.copy(leads, groupSizes, 4 * groupCount);

  const groupOf = groups;
  const indexes = order;
  const from = ranks;
  const summaries = groupSummaries;
  let offset = 0;
  // Four at a time, as in radixSort.
  for (; offset + 16 <= 4 * count; offset += 16) {
    const a = load<i32>(groupOf + 4 * load<i32>(indexes + offset));
    const b = load<i32>(groupOf + 4 * load<i32>(indexes + offset, 4));
    const c = load<i32>(groupOf + 4 * load<i32>(indexes + offset, 8));
    const d = load<i32>(groupOf + 4 * load<i32>(indexes + offset, 12));
    tally(summaries + 16 * a, leads + 4 * a, load<i32>(from + offset));
    tally(summaries + 16 * b, leads + 4 * b, load<i32>(from + offset, 4));
    tally(summaries + 16 * c, leads + 4 * c, load<i32>(from + offset, 8));
    tally(summaries + 16 * d, leads + 4 * d, load<i32>(from + offset, 12));
  }
  for (; offset < 4 * count; offset += 4) {
    const group = load<i32>(groupOf + 4 * load<i32>(indexes + offset));
    tally(summaries + 16 * group, leads + 4 * group, load<i32>(from + offset));
  }
  for (let at = summaries; at < summaries + 16 * groupCount; at += 16) store<f64>(at, <f64>load<i64>(at));
  return count;
}

function discountMissing(length: i32): void {
  for (let index = 0; index < length; index++) {
    if (!isNaN(load<f64>(values + 8 * index))) continue;
    const size = groupSizes + 4 * load<i32>(groups + 4 * index);
    store<i32>(size, load<i32>(size) - 1);
  }
}

/** A group's lead is its values still to come less those already seen: 1 at a lone middle value, 2 and 0 at a pair. */
function tally(summary: usize, leadAddress: usize, rank: i32): void {
  const lead = load<i32>(leadAddress);
  store<i32>(leadAddress, lead - 2);
  store<i64>(summary, load<i64>(summary) + rank);
  if (<u32>lead <= 2) store<f64>(summary, load<f64>(summary, 8) + valueAt(rank / 2) * (lead == 1 ? 1 : 0.5), 8);
}
