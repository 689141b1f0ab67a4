import type { ReactNode } from 'react';
import { Card } from '../../parts/Card.js';
import { Files } from '../../parts/Downloads.js';
import { useRun } from '../../runs/RunScope.js';

export function RScript(): ReactNode {
  const { id, downloads } = useRun();
  const scripts = downloads.filter(({ formats }) => formats.includes('R'));
  if (scripts.length === 0) return null;
  return (
    <Card
      title="Check it in R"
      caption={
        <>
          Run the script in the folder that <code>ontomics export {id} --all FOLDER</code> fills.
        </>
      }
    >
      <Files files={scripts} />
    </Card>
  );
}
