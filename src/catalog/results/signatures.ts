// A contrast's standardised effects, packed so that a thousand can be searched in a second.
import type pg from 'pg';
import { readBytes } from '../../store/readBytes.js';
import type { Database } from '../../store/Store.js';
import { resolveGenes } from '../genes/resolveGenes.js';

export interface Signature {
  /** Ascending. */
  keys: Int32Array;
  effects: Float32Array;
}

/** FNV-1a. Genes meet by their symbol as it is spelt, so that they do under any annotation set or none. */
export function symbolKey(symbol: string): number {
  let hash = 0x811c9dc5;
  const name = symbol.startsWith('ENS') ? symbol.replace(/(?<=^ENS\w+)\.\d+$/, '') : symbol;
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash;
}

/** Of several effects for one symbol, the first counts. */
export function packSignature(genes: Iterable<{ symbol: string; effect: number }>): {
  geneCount: number;
  values: Uint8Array<ArrayBuffer>;
} {
  const effectOf = new Map<number, number>();
  for (const { symbol, effect } of genes) {
    const key = symbolKey(symbol);
    if (!effectOf.has(key)) effectOf.set(key, effect);
  }
  const values = new Uint8Array(8 * effectOf.size);
  const { keys, effects } = unpackSignature(values);
  keys.set([...effectOf.keys()]);
  keys.sort().forEach((key, gene) => (effects[gene] = effectOf.get(key)!));
  return { geneCount: keys.length, values };
}

export function unpackSignature({ buffer, byteOffset, length }: Uint8Array): Signature {
  return {
    keys: new Int32Array(buffer, byteOffset, length / 8),
    effects: new Float32Array(buffer, byteOffset + length / 2, length / 8),
  };
}

/** By id, those that have not been deleted. */
export async function readSignatures(pool: pg.Pool, ids: readonly number[]): Promise<Map<number, Signature>> {
  const bytes = await readBytes(
    pool,
    `SELECT string_agg(int4send(id) || int4send("geneCount") || "values", '') FROM "Signature" WHERE id IN (${ids.join()})`,
  );
  const signatures = new Map<number, Signature>();
  for (let start = 0, end; bytes && start < bytes.length; start = end) {
    end = start + 8 + 8 * bytes.readInt32BE(start + 4);
    signatures.set(bytes.readInt32BE(start), unpackSignature(bytes.subarray(start + 8, end)));
  }
  return signatures;
}

/** Gives imported results the signatures that they lack under an annotation set, or under none. */
export async function signResults(db: Database, annotationSetId: number | null, only?: number): Promise<void> {
  const where = { id: only, hasEffects: true, signatures: { none: { annotationSetId } } };
  for (const { id: resultsId } of await db.importedResults.findMany({ where, select: { id: true } })) {
    const scores = await db.$queryRaw<{ label: string; effect: number }[]>`
      SELECT label, standardized AS effect FROM "ImportedScore"
      WHERE "resultsId" = ${resultsId} AND standardized IS NOT NULL ORDER BY position`;
    const matches =
      annotationSetId === null
        ? null
        : await resolveGenes(
            db,
            annotationSetId,
            scores.map(({ label }) => label),
          );
    const genes = scores.flatMap(({ label, effect }, row) => {
      const symbol = matches ? matches[row].gene?.symbol : label;
      return symbol === undefined ? [] : { symbol, effect };
    });
    await db.signature.createMany({
      data: { resultsId, annotationSetId, samples: [], ...packSignature(genes) },
      skipDuplicates: true,
    });
  }
}
