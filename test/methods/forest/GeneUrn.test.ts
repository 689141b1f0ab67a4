import fc from 'fast-check';
import { GeneUrn } from '../../../src/methods/forest/GeneUrn.js';
import { Random } from '../../../src/methods/Random.js';

describe('GeneUrn', () => {
  it('draws what shuffling a fresh list would, whatever was drawn before', () => {
    const urn = new GeneUrn(20);
    fc.assert(
      fc.property(fc.integer(), fc.nat(20), (seed, count) => {
        expect([...urn.draw(seed, count)]).toEqual(new Random(seed).shuffle([...Array(20).keys()]).slice(0, count));
      }),
      { seed: 1 },
    );
  });
});
