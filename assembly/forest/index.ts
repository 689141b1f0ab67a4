export { binGene } from './binGene';
export { screenGenes } from './screenGenes';
import { fillEntropyTables } from './splitGains';

/** Memory from here on is the caller's to lay out. */
export const workspace: usize = (__heap_base + 63) & ~63;

fillEntropyTables();
