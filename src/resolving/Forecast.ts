import {
  type FieldNode,
  getNamedType,
  getNullableType,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  isListType,
  type ResponsePath,
} from 'graphql';
import { sum } from '../base/collections.js';
import { fieldOf, mergeSelections } from './mergeSelections.js';
import { sizeOfLeaf } from './sizeOfLeaf.js';

/** The objects that one field of a query has given so far, under all its parents. */
export interface Branch {
  parent?: Branch;
  /** The values in each. */
  width: number;
  /** The fields that each sets off, down to the next lists. */
  reach: number;
  objects: number;
  /** Those that have not been looked into yet. */
  waiting: number;
}

function nameOf(path: ResponsePath | undefined): string {
  if (!path) return '';
  return typeof path.key === 'number' ? nameOf(path.prev) : `${nameOf(path.prev)} ${path.typename}.${path.key}`;
}

function widthOf({ fieldNodes, fragments }: GraphQLResolveInfo): number {
  return sum([...mergeSelections(fieldNodes, fragments).fields.keys()].map((name) => 1 + sizeOfLeaf(name)));
}

function reachOf(parents: readonly FieldNode[], type: GraphQLNamedType, info: GraphQLResolveInfo): number {
  const reaches = [...mergeSelections(parents, info.fragments).fields.values()].map((namesakes) => {
    const [{ node, typeName }] = namesakes;
    const field = fieldOf(typeName ? info.schema.getType(typeName) : type, node.name.value);
    if (!field || isListType(getNullableType(field.type))) return 1;
    return (
      1 +
      reachOf(
        namesakes.map((each) => each.node),
        getNamedType(field.type),
        info,
      )
    );
  });
  return sum(reaches);
}

/** Foresees an answer's size by taking the objects that wait to be like their siblings that have been resolved. */
export class Forecast {
  private readonly byName = new Map<string, Branch>();
  private readonly byNodes = new WeakMap<object, Branch>();

  branchOf(info: GraphQLResolveInfo): Branch {
    let branch = this.byNodes.get(info.fieldNodes);
    if (!branch) {
      branch = {
        parent: this.byName.get(nameOf(info.path.prev)),
        width: widthOf(info),
        reach: reachOf(info.fieldNodes, getNamedType(info.returnType), info),
        objects: 0,
        waiting: 0,
      };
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
