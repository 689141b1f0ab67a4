import { requireInput } from '../../base/requireInput.js';
import { listed } from '../../base/wording.js';

/** The groups of a contrast, the reference first. */
export interface LevelOrder {
  name: string;
  levels: string[];
  /** By `levels`; by the attribute's reference, numbers or given order; or by the alphabet. */
  decidedBy: 'INPUT' | 'ATTRIBUTE' | 'ALPHABET';
}

function isEqual(first: string, second: string): boolean {
  return first.toLowerCase() === second.toLowerCase();
}

/** As "T" and "T-cell" do. */
function startAlike(first: string, second: string): boolean {
  const [shorter, longer] = [first, second].sort((a, b) => a.length - b.length);
  return isEqual(shorter, longer.slice(0, shorter.length)) && /^[ _-]\p{L}/u.test(longer.slice(shorter.length));
}

/** How many of the first's levels have a namesake at the same place in the second, and how many at the other. */
function countNamesakes(first: readonly string[], second: readonly string[]): { same: number; opposite: number } {
  const match = first.some((name) => second.some((other) => isEqual(name, other))) ? isEqual : startAlike;
  const count = (others: readonly string[]): number => first.filter((name, at) => match(name, others[at])).length;
  return { same: count(second), opposite: count(second.toReversed()) };
}

/** The order of a contrast's two levels that corresponds to a settled contrast's, if that is beyond doubt. */
function follow({ levels, decidedBy }: LevelOrder, settled: LevelOrder): string[] | null {
  const { same, opposite } = countNamesakes(levels, settled.levels);
  if (opposite === 2 && same < 2) return levels.toReversed();
  if (same > opposite) return levels;
  return decidedBy !== 'ALPHABET' && settled.decidedBy !== 'ALPHABET' ? levels : null;
}

/**
 * Each contrast's levels in corresponding order. Given `levels` stand. Two groups without them follow another
 * contrast's names, and are refused where only the alphabet would decide the sign of every effect.
 */
export function alignLevels(contrasts: readonly LevelOrder[]): string[][] {
  const signed = contrasts.filter(({ levels }) => levels.length === 2);
  const given = signed.filter(({ decidedBy }) => decidedBy === 'INPUT');
  const leaders = given.length > 0 ? given : [signed.find(({ decidedBy }) => decidedBy === 'ATTRIBUTE') ?? signed[0]];
  const settled = new Map(signed.length > 0 ? leaders.map((contrast) => [contrast, contrast]) : []);
  // Iterating a map also visits what is added meanwhile.
  for (const leader of settled.values()) {
    for (const contrast of signed) {
      const levels = settled.has(contrast) ? null : follow(contrast, leader);
      if (levels) settled.set(contrast, { ...contrast, levels });
    }
  }
  for (const contrast of signed) {
    requireInput(
      settled.has(contrast),
      `It is unclear which of ${listed(contrast.levels)} in ${contrast.name} corresponds to which of ` +
        `${listed(leaders[0].levels)} in ${leaders[0].name}. Give each contrast its \`levels\`, the reference first.`,
    );
  }
  return contrasts.map((contrast) => (settled.get(contrast) ?? contrast).levels);
}

export function areReversed(first: readonly string[], second: readonly string[]): boolean {
  if (first.length !== 2 || second.length !== 2) return false;
  const { same, opposite } = countNamesakes(first, second);
  return opposite > same;
}
