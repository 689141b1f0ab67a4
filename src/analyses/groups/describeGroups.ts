import { counted, inProse } from '../../base/wording.js';
import { type Groups, groupSizes } from './Groups.js';

/** The groups and their sizes, as part of a sentence. */
export function describeGroups(groups: Groups): string {
  const { attribute, levels, groupOf, subjectOf, question } = groups;
  if (question?.kind === 'TREND') {
    const [values, subjects] = [levels.map(Number).sort((a, b) => a - b), new Set(subjectOf).size];
    const samples = counted(groupOf.length, 'sample') + (subjects < groupOf.length ? ` of ${subjects} subjects` : '');
    return `${samples} whose "${attribute}" ran from ${values[0]} to ${values.at(-1)}`;
  }
  const sizes = groupSizes(groups).map(
    ({ name, sampleCount, subjectCount }) =>
      `${name} (${counted(sampleCount, 'sample')}${subjectCount < sampleCount ? ` of ${subjectCount} subjects` : ''})`,
  );
  return `the levels of "${attribute}": ${inProse(sizes)}`;
}
