import type { ReactNode } from 'react';
import { useAction } from '../../api/useAction.js';
import { type Binding, fieldsOf, itemOf, type Optional } from '../../forms/Binding.js';
import { Advanced, ChipsField, SelectField } from '../../forms/fields.js';
import { GroupFields, GroupSettings } from '../../forms/groupFields.js';
import { AnnotationsField, attributeNames } from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { EnrichmentSettingFields } from '../../forms/settingFields.js';
import { lacksGroups, useChoices, useChoicesLoader, useOtherDataset, usualGroups } from '../../forms/startingPoints.js';
import { type Start, WithStart } from '../../forms/WithStart.js';
import { type ComparisonInput, type GroupsInput, StartComparisonDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { Icon } from '../../parts/Icon.js';
import { ErrorNotice } from '../../parts/Notice.js';
import { useCatalog } from '../../start/useCatalog.js';

function WithinEachField({ first, bind }: { first: GroupsInput; bind: Optional<string> }): ReactNode {
  const others = attributeNames(useChoices(first.matrix.dataset)).filter((name) => name !== first.attribute);
  return (
    <SelectField
      label="Separately within each"
      options={[...new Set([...others, ...(bind.value ? [bind.value] : [])])]}
      none="Nothing: all samples together"
      bind={bind}
      hint="Such as each cell type or time. One study is then enough."
    />
  );
}

function lacksStudies({ contrasts = [], results, withinEach }: ComparisonInput): string | false {
  if (contrasts.length + (results?.length ?? 0) < 2 && !withinEach)
    return 'Add a second study or imported results, or compare within each level of an attribute.';
  return contrasts.map(lacksGroups).find(Boolean) ?? false;
}

function ComparisonFields({ bind }: { bind: Binding<ComparisonInput> }): ReactNode {
  const field = fieldsOf(bind);
  const contrasts = { ...field('contrasts'), value: bind.value.contrasts ?? [] };
  const { datasets, importedResults } = useCatalog();
  const load = useChoicesLoader();
  const adding = useAction();

  async function add(): Promise<void> {
    const unused =
      datasets.find(({ name }) => !contrasts.value.some(({ matrix }) => matrix.dataset === name)) ?? datasets[0];
    contrasts.set([...contrasts.value, usualGroups(await load(unused.name))]);
  }
  const removal = (index: number): ReactNode => (
    <button
      type="button"
      className="quiet"
      aria-label={`Remove study ${index + 1}`}
      onClick={() => contrasts.set(contrasts.value.toSpliced(index, 1))}
    >
      <Icon name="close" />
    </button>
  );

  return (
    <>
      {contrasts.value.map((_, index) => (
        <Card
          key={index}
          title={`Study ${index + 1}`}
          actions={(contrasts.value.length > 1 || importedResults.length > 1) && removal(index)}
        >
          <GroupFields bind={itemOf(contrasts, index)} asks />
          <details>
            <summary>Test and filters</summary>
            <div className="fields">
              <GroupSettings bind={itemOf(contrasts, index)} />
            </div>
          </details>
        </Card>
      ))}
      <div>
        <button type="button" disabled={datasets.length === 0} onClick={() => adding.perform(add)}>
          <Icon name="plus" />
          Add a study
        </button>
      </div>
      <ErrorNotice error={adding.error} />
      {importedResults.length > 0 && (
        <Card
          title="Results made elsewhere"
          caption="Each table counts as a study. Its fold changes must be over the control too."
        >
          <div className="fields">
            <ChipsField
              label="Imported results"
              options={importedResults.map(({ name }) => name)}
              bind={field('results')}
            />
          </div>
        </Card>
      )}
      <Card
        title="Where they meet"
        caption="The reference groups correspond, so choose the control as the reference in every study."
      >
        <div className="fields">
          <AnnotationsField bind={field('annotations')} />
          {contrasts.value.length > 0 && <WithinEachField first={contrasts.value[0]} bind={field('withinEach')} />}
        </div>
      </Card>
      <Advanced>
        <EnrichmentSettingFields bind={field('enrichment')} />
      </Advanced>
    </>
  );
}

function Studies({ contrasts, annotations }: { contrasts: GroupsInput[]; annotations?: string }): ReactNode {
  return (
    <RunForm query={StartComparisonDocument} initial={{ contrasts, annotations: annotations! }} lacks={lacksStudies}>
      {(_, bind) => <ComparisonFields bind={bind} />}
    </RunForm>
  );
}

function TwoStudies({ groups, annotations }: Start & { groups: GroupsInput }): ReactNode {
  const second = usualGroups(useChoices(useOtherDataset(groups.matrix.dataset)));
  return <Studies contrasts={[groups, second]} annotations={annotations} />;
}

function Form({ groups, annotations }: Start): ReactNode {
  return groups ? (
    <TwoStudies groups={groups} annotations={annotations} />
  ) : (
    <Studies contrasts={[]} annotations={annotations} />
  );
}

export const ComparisonForm = (): ReactNode => <WithStart Form={Form} />;
