import { OntomicsError } from '../../base/OntomicsError.js';
import { inWords } from '../../base/wording.js';
import type { Role } from '../../generated/prisma/client.js';
import type { Caller } from '../../resolving/Caller.js';

const RANKS: Record<Role, number> = { READER: 0, ANALYST: 1, ADMIN: 2 };

/** Any other mutation needs an admin, so a new one is closed until it is listed. Any other field needs a reader. */
const REQUIRED_ROLES: Partial<Record<string, Role>> = {
  'Query.tokens': 'ADMIN',
  'Mutation.cancelRun': 'ANALYST',
  'Mutation.retryRun': 'ANALYST',
  'Mutation.updateRun': 'ANALYST',
  'Mutation.importOntology': 'ANALYST',
  'Mutation.importAnnotations': 'ANALYST',
  'Mutation.importCollection': 'ANALYST',
  'Mutation.importResults': 'ANALYST',
  'Mutation.importOrthologues': 'ANALYST',
  'Mutation.importDataset': 'ANALYST',
  'Mutation.previewDataset': 'ANALYST',
  'Mutation.cancelImport': 'ANALYST',
  'Mutation.deleteUpload': 'ANALYST',
  'Mutation.createStudy': 'ANALYST',
  'Mutation.updateStudy': 'ANALYST',
  'Mutation.updateDataset': 'ANALYST',
  'Mutation.setAttribute': 'ANALYST',
  'Mutation.setAttributes': 'ANALYST',
  'Mutation.updateAttribute': 'ANALYST',
};

export function requiredRole(type: string, field: string): Role {
  return REQUIRED_ROLES[`${type}.${field}`] ?? (type === 'Mutation' ? 'ADMIN' : 'READER');
}

export function hasRole({ role }: Caller, needed: Role): boolean {
  return RANKS[role] >= RANKS[needed];
}

/** `action` begins the refusal: "Uploading". */
export function requireRole(caller: Caller, needed: Role, action: string): void {
  if (hasRole(caller, needed)) return;
  throw new OntomicsError(
    'FORBIDDEN',
    `${action} needs the role ${inWords(needed)}, and this token's is ${inWords(caller.role)}.`,
  );
}
