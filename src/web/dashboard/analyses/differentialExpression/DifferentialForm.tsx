import type { ReactNode } from 'react';
import { Advanced, CheckField } from '../../forms/fields.js';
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
          <GroupsCard groups={field('groups')} annotations={field('annotations')} optional asks />
          <Advanced>
            {field('annotations').value && (
              <CheckField
                label="Keep rows that name no gene"
                bind={field('keepUnmapped')}
                hint="Each is tested by itself."
              />
            )}
            <GroupSettings bind={field('groups')} />
          </Advanced>
        </>
      )}
    </RunForm>
  );
}
