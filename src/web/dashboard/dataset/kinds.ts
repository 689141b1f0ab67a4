import type { AttributeKind, ValueKind } from '../generated/operations.js';

export const VALUE_KINDS: Record<ValueKind, string> = {
  COUNTS: 'Read counts',
  LINEAR: 'Linear (intensities, FPKM, TPM)',
  LOG: 'Logarithms',
};

export const ATTRIBUTE_KINDS: Record<AttributeKind, string> = {
  TEXT: 'Labels',
  NUMERIC: 'Numbers',
  ORDERED: 'Ordered labels',
};
