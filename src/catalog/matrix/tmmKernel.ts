import { compareToReference } from '../../methods/normalization/tmmFactors.js';

export { compareToReference };
export const COMPARE_TO_REFERENCE = { module: import.meta.url, compute: compareToReference };
