import { createHash, createHmac, randomBytes } from 'node:crypto';

/** The prefix lets the log, and scanners for leaked secrets, recognise one. */
export function newSecret(): string {
  return `ontomics_${randomBytes(32).toString('hex')}`;
}

/** A secret has 256 random bits, so a fast hash without salt protects it as well as a slow one would. */
export function digestOfSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

/** Shows that one knows a secret to whoever knows it too. */
export function proofOfSecret(secret: string, challenge: string): string {
  return createHmac('sha256', secret).update(challenge).digest('hex');
}
