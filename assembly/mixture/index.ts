export { axes, counts, points, reserve, responsibilities, scatters, spreads, variances } from './layout';
export { measureComponents } from './measureComponents';
export { updateResponsibilities } from './updateResponsibilities';
