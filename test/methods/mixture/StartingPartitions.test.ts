import { matrixFromRows } from '../../../src/methods/DenseMatrix.js';
import { StartingPartitions } from '../../../src/methods/mixture/StartingPartitions.js';
import { groupsOf, mclust, mclustPoints, normalMatrix, toRows } from './support.js';

describe('StartingPartitions', () => {
  it('begins with Ward’s partition and repeats none', () => {
    const partitions = new StartingPartitions(mclustPoints, 1).into(3).map(groupsOf);
    expect(partitions[0]).toEqual(groupsOf(mclust.start));
    expect(new Set(partitions.map(String)).size).toBe(partitions.length);
  });

  it('extends Ward’s partition of a sample to all points of a large set', () => {
    const rows = toRows(normalMatrix(1200, 1, 1)).map(([value], point) => [value + 30 * (point % 3)]);
    const [ward] = new StartingPartitions(matrixFromRows(rows), 1).into(3);
    expect(groupsOf(ward)).toEqual(rows.map((_, point) => point % 3));
  });
});
