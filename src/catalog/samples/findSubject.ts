import { isSubjectHeading, simplify } from '../../formats/table/headings.js';
import type { AttributeContent } from './describeAttribute.js';

/** The accessions that BioSample and the sequence archives give to a specimen, whatever heads them. */
const SPECIMEN = /^(SAM(N|EA?|D)\d+|[SED]RS\d+)$/;

/**
 * The attribute by which samples belong together, if there is one whose values repeat: one named like a subject, else
 * one that names the specimen of which they are technical replicates. `sources` are known to be of that kind.
 */
export function findSubject(
  attributes: readonly AttributeContent[],
  sources: readonly string[],
): AttributeContent | undefined {
  const repeating = attributes.filter(
    ({ levels, values }) => levels.length > 1 && levels.length < values.filter((value) => value !== null).length,
  );
  return (
    repeating.find(({ name }) => isSubjectHeading(name)) ??
    repeating.find(
      ({ name, levels }) =>
        sources.includes(name) || simplify(name) === 'biosample' || levels.every((level) => SPECIMEN.test(level)),
    )
  );
}
