import { countLeftWide, listBytes, MOST_COLUMNS, prepareRow } from './countLeft';
import { entropyGains, gains, giniGains, lightEntropyGains } from './splitGains';

// A node's record, as GeneScreen writes it. Its padded distinct columns follow, and then its classes.
const WEIGHT = 0;
const SIZE = 4;
const SALT = 8;
const END = 12;
/** The best genes so far, best first. Each has a gain (f32), a lot that settles ties (i32) and a position (i32). */
const SHORTLIST = 16;
const ENTRY_BYTES = 12;
const SHORTLIST_LENGTH = 8;
const LAST_ENTRY = SHORTLIST + (SHORTLIST_LENGTH - 1) * ENTRY_BYTES;
const COLUMNS = LAST_ENTRY + ENTRY_BYTES;

/**
 * Offers the 32 genes from `firstPosition` on to the shortlists of the nodes that drew them. `rows` holds the address
 * of each gene's bins, and `nodes` that of each node's record. `draws` has a word for each node with a bit for each
 * gene, and `loaded` is their union.
 */
export function screenGenes(
  firstPosition: i32,
  rows: usize,
  loaded: i32,
  sampleCount: i32,
  nodes: usize,
  draws: usize,
  nodeCount: i32,
  minLeaf: i32,
  isGini: bool,
  terms: usize,
  tiesInOrder: bool,
): void {
  for (; loaded !== 0; loaded &= loaded - 1) prepareRow(load<usize>(rows + ctz(loaded) * 4), sampleCount);
  for (let index = 0; index < nodeCount; index++) {
    const node = load<usize>(nodes + index * 4);
    const weight = load<i32>(node, WEIGHT);
    const classes = node + COLUMNS + listBytes(load<i32>(node, SIZE));
    const end = load<usize>(node, END);
    for (let drawn = load<i32>(draws + index * 4); drawn !== 0; drawn &= drawn - 1) {
      const row = load<usize>(rows + ctz(drawn) * 4);
      if (isGini) giniGains(row, classes, end, weight);
      else if (weight <= MOST_COLUMNS) lightEntropyGains(row, classes, end, weight);
      else entropyGains(row, classes, end, weight, terms);
      if (bestGain() < load<f32>(node, LAST_ENTRY)) continue;
      const position = firstPosition + ctz(drawn);
      offer(node, row, position, tiesInOrder ? -position : scramble(load<i32>(node, SALT) + position), minLeaf);
    }
  }
}

function bestGain(): f32 {
  const four = f32x4.pmax(
    f32x4.pmax(v128.load(gains), v128.load(gains, 16)),
    f32x4.pmax(v128.load(gains, 32), v128.load(gains, 48)),
  );
  const two = f32x4.pmax(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(two, f32x4.shuffle(two, two, 1, 0, 3, 2)), 0);
}

const leftSizes = memory.data(64, 64);

/** Few genes get this far, so only now are the distinct samples on each side counted. */
function offer(node: usize, row: usize, position: i32, lot: i32, minLeaf: i32): void {
  let entry = node + LAST_ENTRY;
  if (!beats(bestGain(), lot, entry)) return;

  const size = load<i32>(node, SIZE);
  countLeftWide(row, node + COLUMNS, size, leftSizes);
  const none = f32x4.splat(-Infinity);
  for (let at: usize = 0; at < 64; at += 16) {
    const left = v128.load(leftSizes + at);
    const allowed = i32x4.ge_s(i32x4.min_s(left, i32x4.sub(i32x4.splat(size), left)), i32x4.splat(minLeaf));
    v128.store(gains + at, v128.bitselect(v128.load(gains + at), none, allowed));
  }
  const gain = bestGain();
  if (!beats(gain, lot, entry)) return;

  for (; entry > node + SHORTLIST && beats(gain, lot, entry - ENTRY_BYTES); entry -= ENTRY_BYTES) {
    store<i64>(entry, load<i64>(entry - ENTRY_BYTES));
    store<i32>(entry, load<i32>(entry - ENTRY_BYTES, 8), 8);
  }
  store<f32>(entry, gain);
  store<i32>(entry, lot, 4);
  store<i32>(entry, position, 8);
}

function beats(gain: f32, lot: i32, entry: usize): bool {
  return gain > load<f32>(entry) || (gain === load<f32>(entry) && lot > load<i32>(entry, 4));
}

/** MurmurHash3's finaliser. Genes come in order, so without lots the first of equally good ones would always win. */
function scramble(word: i32): i32 {
  word = (word ^ (word >>> 16)) * 0x85ebca6b;
  word = (word ^ (word >>> 13)) * 0xc2b2ae35;
  return word ^ (word >>> 16);
}
