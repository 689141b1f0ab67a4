import type { ReactNode } from 'react';
import type { GroupsInput } from '../generated/operations.js';
import { Card } from '../parts/Card.js';
import type { Binding, Optional } from './Binding.js';
import { GroupFields } from './groupFields.js';
import { AnnotationsField, WITHOUT_ANNOTATIONS } from './matrixFields.js';
import { lacksGroups } from './startingPoints.js';

export const OF_GROUPS = {
  groupsOf: ({ groups }: { groups: GroupsInput }) => groups,
  lacks: ({ groups }: { groups: GroupsInput }) => lacksGroups(groups),
};

export function GroupsCard({
  groups,
  annotations,
  optional,
  asks,
}: {
  groups: Binding<GroupsInput>;
  annotations: Optional<string>;
  optional?: boolean;
  asks?: boolean;
}): ReactNode {
  return (
    <Card title="Groups">
      <GroupFields bind={groups} asks={asks}>
        <AnnotationsField bind={annotations} none={optional ? WITHOUT_ANNOTATIONS : undefined} />
      </GroupFields>
    </Card>
  );
}
