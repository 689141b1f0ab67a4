import type { GraphQLResolveInfo, ResponsePath } from 'graphql';

/** The objects that one field of a query has given so far, under all its parents. */
export interface Branch {
  parent?: Branch;
  /** The values in each. */
  width: number;
  objects: number;
  /** Those that have not been looked into yet. */
  waiting: number;
}

function nameOf(path: ResponsePath | undefined): string {
  if (!path) return '';
  return typeof path.key === 'number' ? nameOf(path.prev) : `${nameOf(path.prev)} ${path.typename}.${path.key}`;
}

/** Foresees an answer's size by taking the objects that wait to be like their siblings that have been resolved. */
export class Forecast {
  private readonly byName = new Map<string, Branch>();
  private readonly byNodes = new WeakMap<object, Branch>();

  constructor(private readonly widthOf: (info: GraphQLResolveInfo) => number) {}

  branchOf(info: GraphQLResolveInfo): Branch {
    let branch = this.byNodes.get(info.fieldNodes);
    if (!branch) {
      branch = { parent: this.byName.get(nameOf(info.path.prev)), width: this.widthOf(info), objects: 0, waiting: 0 };
      this.byName.set(nameOf(info.path), branch);
      this.byNodes.set(info.fieldNodes, branch);
    }
    return branch;
  }

  values(): number {
    const growth = new Map<Branch | undefined, number>();
    let total = 0;
    // Parents come before their children.
    for (const branch of this.byName.values()) {
      const expected = (growth.get(branch.parent) ?? 1) * branch.objects;
      growth.set(branch, expected / Math.max(branch.objects - branch.waiting, 1));
      total += expected * branch.width;
    }
    return total;
  }
}
