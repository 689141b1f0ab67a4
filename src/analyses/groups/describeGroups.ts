import { counted, inProse } from '../../base/wording.js';
import { type Groups, groupSizes } from './Groups.js';

/** The groups and their sizes, as part of a sentence. */
export function describeGroups(groups: Groups): string {
  const sizes = groupSizes(groups).map(
    ({ name, sampleCount, subjectCount }) =>
      `${name} (${counted(sampleCount, 'sample')}${subjectCount < sampleCount ? ` of ${subjectCount} subjects` : ''})`,
  );
  return `the levels of "${groups.attribute}": ${inProse(sizes)}`;
}
