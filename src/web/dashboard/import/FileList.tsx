import type { ReactNode } from 'react';
import type { FileRole, ReadingFragment } from '../generated/operations.js';
import { Card } from '../parts/Card.js';
import { Icon } from '../parts/Icon.js';

const ROLES: Record<FileRole, string> = {
  MATRIX: 'Values',
  FEATURES: 'Names of the rows',
  BARCODES: 'Names of the samples',
  SAMPLES: 'Sample sheet',
  PROBES: 'Probe map',
  IGNORED: 'Not needed',
};

export function FileList({
  files,
  reading,
  onChange,
}: {
  files: File[];
  reading: ReadingFragment | null;
  onChange: (files: File[]) => void;
}): ReactNode {
  const roles = new Map(reading?.files.map(({ name, role }) => [name, ROLES[role]]));
  return (
    <Card title="Files">
      <ul className="list files">
        {files.map((file) => (
          <li key={file.name}>
            <div>
              {file.name}
              <small>{roles.get(file.name)}</small>
            </div>
            <button
              className="quiet"
              aria-label={`Leave out ${file.name}`}
              onClick={() => onChange(files.filter((other) => other !== file))}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
