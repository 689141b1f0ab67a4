import type { ReactNode } from 'react';
import type { Binding, Optional } from '../../forms/Binding.js';
import { Advanced } from '../../forms/fields.js';
import { GroupSettings } from '../../forms/groupFields.js';
import { AnnotationsField } from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { EnrichmentSettingFields } from '../../forms/settingFields.js';
import { groupsBinding, lacksSource, SourceFields, useUsualSource } from '../../forms/sourceFields.js';
import { type Start, WithStart } from '../../forms/WithStart.js';
import {
  type EnrichmentSettings,
  type EnrichmentSource,
  type GroupsInput,
  StartEnrichmentDocument,
} from '../../generated/operations.js';

export function EnrichmentFields(props: {
  source: Binding<EnrichmentSource>;
  settings: Optional<EnrichmentSettings>;
  groups?: GroupsInput;
  children: ReactNode;
}): ReactNode {
  const { source, settings, groups, children } = props;
  return (
    <>
      <SourceFields bind={source} groups={groups}>
        {children}
      </SourceFields>
      <Advanced>
        <EnrichmentSettingFields bind={settings} />
        {source.value.groups && <GroupSettings bind={groupsBinding(source)} />}
      </Advanced>
    </>
  );
}

function Form({ groups, annotations }: Start): ReactNode {
  return (
    <RunForm
      query={StartEnrichmentDocument}
      initial={{ source: useUsualSource(groups), annotations: annotations! }}
      groupsOf={({ source }) => source.groups}
      lacks={({ source }) => lacksSource(source)}
    >
      {(field) => (
        <EnrichmentFields source={field('source')} settings={field('settings')} groups={groups}>
          <AnnotationsField bind={field('annotations')} />
        </EnrichmentFields>
      )}
    </RunForm>
  );
}

export const EnrichmentForm = (): ReactNode => <WithStart Form={Form} />;
