import type { ReactNode } from 'react';
import { fieldsOf } from '../../forms/Binding.js';
import { Advanced } from '../../forms/fields.js';
import { GroupSettings } from '../../forms/groupFields.js';
import { GroupsCard, OF_GROUPS } from '../../forms/GroupsCard.js';
import { RunForm } from '../../forms/RunForm.js';
import { useStartingPoint } from '../../forms/startingPoints.js';
import { StartDifferentialDocument } from '../../generated/operations.js';

export function DifferentialForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  return (
    <RunForm query={StartDifferentialDocument} initial={{ groups, annotations }} {...OF_GROUPS}>
      {(bind) => {
        const field = fieldsOf(bind);
        return (
          <>
            <GroupsCard groups={field('groups')} annotations={field('annotations')} optional />
            <Advanced>
              <GroupSettings bind={field('groups')} />
            </Advanced>
          </>
        );
      }}
    </RunForm>
  );
}
