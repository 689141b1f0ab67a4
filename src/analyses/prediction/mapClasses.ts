import { requireInput } from '../../base/requireInput.js';
import { listed, quote, unknownName } from '../../base/wording.js';
import { requireLevels, type StoredAttribute } from '../../catalog/samples/SampleTable.js';
import type { ClassMapping, ClassMappingInput } from '../../generated/graphql.js';

/** The class that each of these levels stands for: as it was said, which may be none, or else the class of its name. */
export function mapClasses(
  attribute: StoredAttribute,
  { levels, classes, given }: { levels: string[]; classes: string[]; given: readonly ClassMappingInput[] },
): ClassMapping[] {
  const stated = new Map<string, string | null>();
  for (const { level, class: name = null } of given) {
    requireLevels(attribute, [level]);
    if (name !== null && !classes.includes(name)) throw unknownName('class', name, classes);
    requireInput(!stated.has(level) || stated.get(level) === name, `\`classes\` gives ${quote(level)} two classes.`);
    stated.set(level, name);
  }
  const namesake = (level: string): string | undefined =>
    classes.find((name) => name === level) ?? classes.find((name) => name.toLowerCase() === level.toLowerCase());
  const mapping = levels.map((level) => ({
    level,
    class: (stated.has(level) ? stated.get(level) : namesake(level)) ?? null,
  }));
  requireInput(
    mapping.some((pair) => pair.class !== null),
    `No level of ${quote(attribute.name)} in these samples (${listed(levels) || 'they have none'}) is one of the forest's ` +
      `classes (${listed(classes)}). Say which is which in \`classes\`.`,
  );
  return mapping;
}
