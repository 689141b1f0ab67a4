export { measure, results } from './measure';
export { correlateBits, countBits } from './correlateBits';
export { correlateGenes, screenGenes } from './screenGenes';
export { cutAroundLevel, cutAtGrades, keepInSlot, tallySlots } from './slots';

/** Memory from here on is the caller's to lay out. */
export const workspace: usize = (__heap_base + 63) & ~63;
