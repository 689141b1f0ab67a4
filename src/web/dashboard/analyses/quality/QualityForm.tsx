import type { ReactNode } from 'react';
import { fieldsOf } from '../../forms/Binding.js';
import { Advanced } from '../../forms/fields.js';
import { DatasetField, MatrixScope, MatrixSettings } from '../../forms/matrixFields.js';
import { RunForm } from '../../forms/RunForm.js';
import { movedTo, useStartingPoint } from '../../forms/startingPoints.js';
import { StartQualityDocument } from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';

export function QualityForm(): ReactNode {
  return (
    <RunForm query={StartQualityDocument} initial={{ matrix: useStartingPoint().matrix }}>
      {(_, bind) => {
        const matrix = fieldsOf(bind)('matrix');
        return (
          <>
            <Card title="Data">
              <div className="fields">
                <DatasetField
                  value={matrix.value.dataset}
                  onChange={(choices) => matrix.set(movedTo(matrix.value, choices))}
                />
                <MatrixScope bind={matrix} />
              </div>
            </Card>
            <Advanced>
              <MatrixSettings bind={matrix} ordered />
            </Advanced>
          </>
        );
      }}
    </RunForm>
  );
}
