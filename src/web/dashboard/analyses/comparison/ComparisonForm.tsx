import type { ReactNode } from 'react';
import { useAction } from '../../api/useAction.js';
import { type Binding, fieldsOf, itemOf } from '../../forms/Binding.js';
import { Advanced } from '../../forms/fields.js';
import { GroupFields, GroupSettings } from '../../forms/groupFields.js';
import { AnnotationsField } from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { EnrichmentSettingFields } from '../../forms/settingFields.js';
import {
  lacksGroups,
  useChoices,
  useChoicesLoader,
  useOtherDataset,
  useStartingPoint,
  usualGroups,
} from '../../forms/startingPoints.js';
import { type ComparisonInput, StartComparisonDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { Icon } from '../../parts/Icon.js';
import { ErrorNotice } from '../../parts/Notice.js';
import { useCatalog } from '../../start/useCatalog.js';

function ComparisonFields({ bind }: { bind: Binding<ComparisonInput> }): ReactNode {
  const field = fieldsOf(bind);
  const contrasts = field('contrasts');
  const { datasets } = useCatalog();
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
        <Card key={index} title={`Study ${index + 1}`} actions={contrasts.value.length > 2 && removal(index)}>
          <GroupFields bind={itemOf(contrasts, index)} />
          <details>
            <summary>Test and filters</summary>
            <div className="fields">
              <GroupSettings bind={itemOf(contrasts, index)} />
            </div>
          </details>
        </Card>
      ))}
      <div>
        <button type="button" onClick={() => adding.perform(add)}>
          <Icon name="plus" />
          Add a study
        </button>
      </div>
      <ErrorNotice error={adding.error} />
      <Card
        title="Where they meet"
        caption="The reference groups correspond, so choose the control as the reference in every study."
      >
        <div className="fields">
          <AnnotationsField bind={field('annotations')} />
        </div>
      </Card>
      <Advanced>
        <EnrichmentSettingFields bind={field('enrichment')} />
      </Advanced>
    </>
  );
}

export function ComparisonForm(): ReactNode {
  const { groups, annotations } = useStartingPoint();
  const second = usualGroups(useChoices(useOtherDataset(groups.matrix.dataset)));
  return (
    <RunForm
      query={StartComparisonDocument}
      initial={{ contrasts: [groups, second], annotations: annotations! }}
      lacks={({ contrasts }) => contrasts.map(lacksGroups).find(Boolean) ?? false}
    >
      {(_, bind) => <ComparisonFields bind={bind} />}
    </RunForm>
  );
}
