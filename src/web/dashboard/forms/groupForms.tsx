import type { ReactNode } from 'react';
import {
  type GroupsInput,
  StartClassificationDocument,
  StartDifferentialDocument,
  StartGeneSelectionDocument,
} from '../generated/operations.js';
import { Card } from '../parts/Card.js';
import { type Binding, fieldsOf, type Optional } from './Binding.js';
import { Advanced, NumberField } from './fields.js';
import { GroupFields, GroupSettings } from './groupFields.js';
import { AnnotationsField, WITHOUT_ANNOTATIONS } from './matrixFields.js';
import { RunForm } from './RunForm.js';
import { EnrichmentSettingFields, TrainingFields } from './settingFields.js';
import { lacksGroups, useStartingPoint } from './startingPoints.js';

const OF_GROUPS = {
  groupsOf: ({ groups }: { groups: GroupsInput }) => groups,
  lacks: ({ groups }: { groups: GroupsInput }) => lacksGroups(groups),
};

function Groups({
  groups,
  annotations,
  optional,
}: {
  groups: Binding<GroupsInput>;
  annotations: Optional<string>;
  optional?: boolean;
}): ReactNode {
  return (
    <Card title="Groups">
      <GroupFields bind={groups}>
        <AnnotationsField bind={annotations} none={optional ? WITHOUT_ANNOTATIONS : undefined} />
      </GroupFields>
    </Card>
  );
}

export function DifferentialForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  return (
    <RunForm query={StartDifferentialDocument} initial={{ groups, annotations }} {...OF_GROUPS}>
      {(bind) => {
        const field = fieldsOf(bind);
        return (
          <>
            <Groups groups={field('groups')} annotations={field('annotations')} optional />
            <Advanced>
              <GroupSettings bind={field('groups')} />
            </Advanced>
          </>
        );
      }}
    </RunForm>
  );
}

export function ClassificationForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  return (
    <RunForm query={StartClassificationDocument} initial={{ groups, annotations }} {...OF_GROUPS} tested={false}>
      {(bind) => {
        const field = fieldsOf(bind);
        return (
          <>
            <Groups groups={field('groups')} annotations={field('annotations')} optional />
            <Advanced>
              <TrainingFields bind={field('training')} />
              <GroupSettings bind={field('groups')} tested={false} />
            </Advanced>
          </>
        );
      }}
    </RunForm>
  );
}

export function GeneSelectionForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  return (
    <RunForm query={StartGeneSelectionDocument} initial={{ groups, annotations: annotations! }} {...OF_GROUPS}>
      {(bind) => {
        const field = fieldsOf(bind);
        return (
          <>
            <Groups groups={field('groups')} annotations={field('annotations')} />
            <Advanced>
              <EnrichmentSettingFields bind={field('enrichment')} />
              <TrainingFields bind={field('training')} />
              <NumberField
                label="Random gene sets"
                max={199}
                none="Automatic"
                bind={field('randomSets')}
                hint="For each subset's chance level."
              />
              <GroupSettings bind={field('groups')} />
            </Advanced>
          </>
        );
      }}
    </RunForm>
  );
}
