import type { ReactNode } from 'react';
import {
  type EnrichmentSettings,
  type EnrichmentSource,
  type GroupsInput,
  StartEnrichmentDocument,
  StartReleaseComparisonDocument,
} from '../generated/operations.js';
import { useCatalog, usualAnnotations } from '../start/useCatalog.js';
import { type Binding, fieldsOf, type Optional } from './Binding.js';
import { Advanced } from './fields.js';
import { GroupSettings } from './groupFields.js';
import { AnnotationsField } from './matrixFields.js';
import { RunForm } from './RunForm.js';
import { EnrichmentSettingFields } from './settingFields.js';
import { groupsBinding, lacksSource, SourceFields } from './sourceFields.js';
import { useStartingPoint } from './startingPoints.js';

interface Start {
  groups?: GroupsInput;
  annotations?: string;
}

function Fields(props: {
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
      initial={{ source: groups ? { groups } : { list: { genes: [] } }, annotations: annotations! }}
      groupsOf={({ source }) => source.groups}
      lacks={({ source }) => lacksSource(source)}
    >
      {(bind) => {
        const field = fieldsOf(bind);
        return (
          <Fields source={field('source')} settings={field('settings')} groups={groups}>
            <AnnotationsField bind={field('annotations')} />
          </Fields>
        );
      }}
    </RunForm>
  );
}

function FromDataset(): ReactNode {
  return <Form {...useStartingPoint()} />;
}

/** A list of genes needs no dataset. */
export function EnrichmentForm(): ReactNode {
  const catalog = useCatalog();
  return catalog.datasets.length > 0 ? <FromDataset /> : <Form annotations={usualAnnotations(catalog)} />;
}

export function ReleaseComparisonForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  const sets = useCatalog().annotationSets;
  const taxon = sets.find(({ name }) => name === annotations)?.taxon;
  const before = sets.find((set) => set.taxon === taxon && set.name !== annotations)?.name ?? annotations!;
  return (
    <RunForm
      query={StartReleaseComparisonDocument}
      initial={{ source: { groups }, before, after: annotations! }}
      groupsOf={({ source }) => source.groups}
      lacks={(input) =>
        input.before === input.after ? 'This needs two annotation sets of one organism.' : lacksSource(input.source)
      }
    >
      {(bind) => {
        const field = fieldsOf(bind);
        return (
          <Fields source={field('source')} settings={field('settings')} groups={groups}>
            <AnnotationsField label="Older annotations" bind={field('before')} />
            <AnnotationsField label="Newer annotations" bind={field('after')} />
          </Fields>
        );
      }}
    </RunForm>
  );
}
