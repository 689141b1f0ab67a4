import type { ReactNode } from 'react';
import { Advanced } from '../../forms/fields.js';
import { GroupSettings } from '../../forms/groupFields.js';
import { GroupsCard, OF_GROUPS } from '../../forms/GroupsCard.js';
import { RunForm } from '../../forms/RunForm.js';
import { TrainingFields } from '../../forms/settingFields.js';
import { useStartingPoint } from '../../forms/startingPoints.js';
import { StartClassificationDocument } from '../../generated/operations.js';
import { ScaleField } from './ScaleField.js';

export function ClassificationForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  return (
    <RunForm query={StartClassificationDocument} initial={{ groups, annotations }} {...OF_GROUPS} tested={false}>
      {(field) => (
        <>
          <GroupsCard groups={field('groups')} annotations={field('annotations')} optional />
          <Advanced>
            <ScaleField bind={field('scale')} />
            <TrainingFields bind={field('training')} />
            <GroupSettings bind={field('groups')} tested={false} />
          </Advanced>
        </>
      )}
    </RunForm>
  );
}
