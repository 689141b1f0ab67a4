import { OntomicsError } from '../base/OntomicsError.js';
import { unknownName } from '../base/wording.js';
import type { Role, Token } from '../generated/prisma/client.js';
import { digestOfSecret, newSecret } from './secrets.js';
import { type Database, isUniqueViolation, type Store } from './Store.js';

export function isActive({ revokedAt, expiresAt }: Token): boolean {
  return revokedAt === null && (expiresAt === null || expiresAt > new Date());
}

export async function hasTokens(db: Database): Promise<boolean> {
  return (await db.token.findFirst({ select: { id: true } })) !== null;
}

export function listTokens(db: Database): Promise<Token[]> {
  return db.token.findMany({ orderBy: { name: 'asc' } });
}

/** For each digest, its token if that is active. */
export async function findActiveTokens(db: Database, digests: readonly string[]): Promise<(Token | undefined)[]> {
  const tokens = (await db.token.findMany({ where: { digest: { in: [...digests] } } })).filter(isActive);
  return digests.map((digest) => tokens.find((token) => token.digest === digest));
}

export async function createToken(
  store: Store,
  details: { name: string; role: Role; expiresAt: Date | null },
): Promise<{ secret: string; token: Token }> {
  const { name } = details;
  const secret = newSecret();
  // One transaction, or the store would be open for a moment while its only token is replaced.
  const token = await store.transaction(async (db) => {
    await db.token.deleteMany({
      where: { name, OR: [{ revokedAt: { not: null } }, { expiresAt: { lte: new Date() } }] },
    });
    return db.token.create({ data: { ...details, digest: digestOfSecret(secret) } }).catch((error: unknown) => {
      const taken = `There is already a token named "${name}". Choose another name, or revoke it.`;
      throw isUniqueViolation(error) ? new OntomicsError('NAME_TAKEN', taken) : error;
    });
  });
  return { secret, token };
}

export async function revokeToken(db: Database, name: string): Promise<Token> {
  await db.token.updateMany({ where: { name, revokedAt: null }, data: { revokedAt: new Date() } });
  const token = await db.token.findUnique({ where: { name } });
  if (token) return token;
  const names = (await listTokens(db)).map((other) => other.name);
  throw unknownName('token', name, names, 'NOT_FOUND');
}

export async function deleteAllTokens(db: Database): Promise<number> {
  return (await db.token.deleteMany()).count;
}
