// What the API tells of a design. Each is a job for `planAside`.
import { loadAttributes } from '../../catalog/samples/SampleTable.js';
import type { GroupsInput } from '../../generated/graphql.js';
import type { Store } from '../../store/Store.js';
import { chooseTest } from './chooseTest.js';
import { type Design, designOf } from './Design.js';
import { type Association, findAssociations } from './findAssociations.js';
import { findPairings } from './findPairings.js';
import { type GroupSize, groupSizes } from './Groups.js';
import { requestGroups } from './requestGroups.js';

export async function checkDesign({ db }: Store, input: GroupsInput): Promise<Design> {
  const { groups, matrix } = await requestGroups(db, input, {
    annotationSet: null,
    tested: true,
    anyQuestion: true,
    isDesign: true,
  });
  return designOf({ matrix: matrix.plan, groups, choice: chooseTest(groups, input.test) });
}

export function groupSizesOf(_: Store, { groups }: Design): GroupSize[] {
  return groupSizes(groups);
}

export async function associationsOf({ db }: Store, design: Design): Promise<Association[]> {
  return findAssociations(design, await loadAttributes(db, [design.datasetId]));
}

export async function pairingsOf({ db }: Store, design: Design): Promise<string[]> {
  return findPairings(design, await loadAttributes(db, [design.datasetId]));
}
