export { fitOwnAxes, fitPooledAxes, turnCommonAxes } from './fitAxes';
export { counts, points, reserve, responsibilities, scales, spreads, variances } from './layout';
export { measureComponents } from './measureComponents';
export { symmetricEigen } from './symmetricEigen';
export { updateResponsibilities } from './updateResponsibilities';
