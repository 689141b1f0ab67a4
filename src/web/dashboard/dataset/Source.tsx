import type { ReactNode } from 'react';
import { usePreview } from '../api/usePreview.js';
import { DatasetResolutionDocument, type DatasetQuery } from '../generated/operations.js';
import { Identifiers, useAnnotationChoice } from '../import/Identifiers.js';
import { Card } from '../parts/Card.js';
import { Notes } from '../parts/Notice.js';
import { Facts } from '../parts/Stats.js';
import { formatMoment } from '../wording.js';

/** Where a dataset came from, and how its rows name genes. */
export function Source({
  dataset: { name, report, createdAt },
}: {
  dataset: NonNullable<DatasetQuery['dataset']>;
}): ReactNode {
  const choice = useAnnotationChoice();
  const { data, error } = usePreview(
    DatasetResolutionDocument,
    choice.value ? { name, annotations: choice.value } : null,
  );
  const files = report.files.map((file, index) => (
    <div key={index}>
      {file.name} <code className="muted">{file.digest.slice(0, 12)}</code>
    </div>
  ));
  return (
    <div className="pair">
      <Card title="Import report">
        <Facts facts={{ Imported: formatMoment(createdAt), Read: report.summary, Files: files }} />
        <Notes notes={report.notes} />
      </Card>
      <Identifiers choice={choice} matches={data?.dataset?.resolution} error={error} />
    </div>
  );
}
