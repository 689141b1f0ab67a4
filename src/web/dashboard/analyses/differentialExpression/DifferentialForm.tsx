import type { ReactNode } from 'react';
import { Advanced } from '../../forms/fields.js';
import { GroupSettings } from '../../forms/groupFields.js';
import { GroupsCard, OF_GROUPS } from '../../forms/GroupsCard.js';
import { RunForm } from '../../forms/RunForm.js';
import { useStartingPoint } from '../../forms/startingPoints.js';
import { StartDifferentialExpressionDocument } from '../../generated/operations.js';

export function DifferentialForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  return (
    <RunForm query={StartDifferentialExpressionDocument} initial={{ groups, annotations }} {...OF_GROUPS}>
      {(field) => (
        <>
          <GroupsCard groups={field('groups')} annotations={field('annotations')} optional />
          <Advanced>
            <GroupSettings bind={field('groups')} />
          </Advanced>
        </>
      )}
    </RunForm>
  );
}
