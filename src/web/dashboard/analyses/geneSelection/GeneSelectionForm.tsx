import type { ReactNode } from 'react';
import { inputFields } from '../../forms/Binding.js';
import { Advanced, NumberField } from '../../forms/fields.js';
import { GroupSettings } from '../../forms/groupFields.js';
import { GroupsCard, OF_GROUPS } from '../../forms/GroupsCard.js';
import { RunForm } from '../../forms/RunForm.js';
import { EnrichmentSettingFields, TrainingFields } from '../../forms/settingFields.js';
import { useStartingPoint } from '../../forms/startingPoints.js';
import { StartGeneSelectionDocument } from '../../generated/operations.js';

export function GeneSelectionForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  return (
    <RunForm query={StartGeneSelectionDocument} initial={{ groups, annotations: annotations! }} {...OF_GROUPS}>
      {(_, bind) => {
        const field = inputFields(bind, 'GeneSelectionInput');
        return (
          <>
            <GroupsCard groups={field('groups')} annotations={field('annotations')} />
            <Advanced>
              <EnrichmentSettingFields bind={field('enrichment')} />
              <TrainingFields bind={field('training')} />
              <NumberField
                label="Random gene sets"
                none="Automatic"
                bind={field('randomSets')}
                hint="For each subset's chance level."
              />
              <NumberField label="Largest panel" none="30 genes" bind={field('maxPanelGenes')} />
              <GroupSettings bind={field('groups')} />
            </Advanced>
          </>
        );
      }}
    </RunForm>
  );
}
