import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OntomicsError } from '../base/OntomicsError.js';

/** A temporary file that has no name once it is open, so that not even a killed process leaves it behind. */
export class ScratchFile {
  readonly descriptor: number;
  size = 0;

  constructor() {
    const path = join(tmpdir(), `ontomics-${randomUUID()}`);
    this.descriptor = explainFailure(() => openSync(path, 'ax+', 0o600));
    unlinkSync(path);
  }

  append(bytes: NodeJS.ArrayBufferView): void {
    explainFailure(() => writeFileSync(this.descriptor, bytes));
    this.size += bytes.byteLength;
  }

  read(target: NodeJS.ArrayBufferView, position: number): void {
    readSync(this.descriptor, target, 0, target.byteLength, position);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

function explainFailure<Result>(write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw new OntomicsError(
      'SETUP',
      `The worker cannot write to its temporary folder (${(error as NodeJS.ErrnoException).code}). ` +
        'Free some space there, or start it with TMPDIR set to another folder.',
    );
  }
}
