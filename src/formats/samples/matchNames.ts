/** What R's make.names does to a column name, as read.table applies it: "N-1" gives "N.1", "01005" gives "X01005". */
function makeName(name: string): string {
  return (/^(\p{L}|\.(?!\d))/u.test(name) ? name : `X${name}`).replace(/[^\p{L}\p{N}._]/gu, '.');
}

const fold = (name: string): string => name.normalize().toLowerCase();

/** Each step has a key under which names meet. Two names that R would both change are different names. */
const STEPS: { key: (name: string) => string; allows?: (first: string, second: string) => boolean }[] = [
  { key: (name) => name },
  { key: fold },
  {
    key: (name) => fold(makeName(name.normalize())),
    allows: (first, second) => makeName(first) === first || makeName(second) === second,
  },
];

/**
 * For each sample, the index of its entry or -1: the same name, else the same but for letter case, else the same after
 * R's make.names. A loose match counts only if one sample and one entry are left to share it.
 */
export function matchNames(sampleNames: readonly string[], entries: readonly string[]): number[] {
  const matches = sampleNames.map(() => -1);
  const taken = new Set<number>();
  for (const [step, { key, allows }] of STEPS.entries()) {
    const entriesByKey = groupIndexes(entries, key, (index) => !taken.has(index) && entries[index] !== '');
    for (const [name, samples] of groupIndexes(
      sampleNames,
      key,
      (index) => matches[index] < 0 && sampleNames[index] !== '',
    )) {
      const candidates = entriesByKey.get(name);
      if (!candidates || (step > 0 && samples.length + candidates.length > 2)) continue;
      if (allows && !allows(sampleNames[samples[0]], entries[candidates[0]])) continue;
      matches[samples[0]] = candidates[0];
      taken.add(candidates[0]);
    }
  }
  return matches;
}

function groupIndexes(
  names: readonly string[],
  key: (name: string) => string,
  isOpen: (index: number) => boolean,
): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [index, name] of names.entries()) {
    if (!isOpen(index)) continue;
    const group = groups.get(key(name));
    if (group) group.push(index);
    else groups.set(key(name), [index]);
  }
  return groups;
}

export function matchCount(matches: readonly number[]): number {
  return matches.filter((entry) => entry >= 0).length;
}

/** Whether the names tell every sample from every other. */
export function areDistinct(names: readonly string[]): boolean {
  return !names.includes('') && new Set(names).size === names.length;
}
