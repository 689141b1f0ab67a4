const known = new WeakMap<readonly Int32Array[], Int32Array>();

/** The genes that are in any of these sets, ascending. They are gathered once for each list, which must not change. */
export function universeOf(members: readonly Int32Array[]): Int32Array {
  if (!known.has(members)) known.set(members, unionOf(members));
  return known.get(members)!;
}

function unionOf(members: readonly Int32Array[]): Int32Array {
  let geneCount = 0;
  for (const genes of members) {
    for (let index = 0; index < genes.length; index++) if (genes[index] >= geneCount) geneCount = genes[index] + 1;
  }
  const isMember = new Uint8Array(geneCount);
  for (const genes of members) {
    for (let index = 0; index < genes.length; index++) isMember[genes[index]] = 1;
  }
  const union = new Int32Array(geneCount);
  let size = 0;
  for (let gene = 0; gene < geneCount; gene++) if (isMember[gene]) union[size++] = gene;
  return union.subarray(0, size);
}
