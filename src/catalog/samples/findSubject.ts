import { type AttributeContent, wordsOf } from './describeAttribute.js';

const NAMES_A_SUBJECT =
  /^(id )?(subject|patient|participant|donor|individual|animal)( ?(id|identifier|no|nr|number|name|code))?$|^case (submitter )?id$/;

/** The attribute that is named like a subject and whose values repeat, if there is one. */
export function findSubject(attributes: readonly AttributeContent[]): AttributeContent | undefined {
  return attributes.find(
    ({ name, levels, values }) =>
      NAMES_A_SUBJECT.test(wordsOf(name)) &&
      levels.length > 1 &&
      levels.length < values.filter((value) => value !== null).length,
  );
}
