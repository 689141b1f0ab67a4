import type { IncomingMessage } from 'node:http';
import DataLoader from 'dataloader';
import { OntomicsError } from '../../base/OntomicsError.js';
import { quote } from '../../base/wording.js';
import type { Token } from '../../generated/prisma/client.js';
import type { Caller } from '../../resolving/Caller.js';
import { digestOfSecret, newSecret } from '../../store/secrets.js';
import type { Database } from '../../store/Store.js';
import { findActiveTokens, hasTokens } from '../../store/tokens.js';
import { hasAllowedOrigin, isLocalRequest } from './origins.js';
import { peerAccount } from './peerAccount.js';

const OWNER: Caller = { name: null, role: 'ADMIN' };

const OTHER_ACCOUNT =
  'This server lets in only the account that runs it, and cannot tell that this request is from that account. ' +
  'Open the link that `ontomics serve` last printed, or send its key as `Authorization: Bearer KEY` ' +
  '(ONTOMICS_TOKEN for commands).';

async function isFromOwnAccount(request: IncomingMessage): Promise<boolean> {
  return isLocalRequest(request) && (await peerAccount(request.socket)) === process.geteuid?.();
}

export interface GateOptions {
  /** Whether the server's own account needs no token while the store has none. */
  mayBePersonal: boolean;
  allowedOrigins: readonly string[];
}

/** Decides who a request is from. It asks the store every time, so a change of tokens holds at once in all servers. */
export class Gate {
  /** Stands for an admin's token while this process lives. Only whoever can reach the store itself is told it. */
  readonly ownerKey = newSecret();
  private readonly ownerDigest = digestOfSecret(this.ownerKey);
  /** Stands for the server's own account while the server is personal. It is printed, so the first token ends it. */
  readonly linkKey = newSecret();
  private readonly linkDigest = digestOfSecret(this.linkKey);
  private readonly tokens: DataLoader<string, Token | undefined>;

  constructor(
    private readonly db: Database,
    private readonly options: GateOptions,
  ) {
    this.tokens = new DataLoader((digests) => findActiveTokens(db, digests), { cache: false });
  }

  /** A personal server has no tokens, and lets in the account that runs it. */
  async isPersonal(): Promise<boolean> {
    return this.options.mayBePersonal && !(await hasTokens(this.db));
  }

  async needsSecret(request: IncomingMessage): Promise<boolean> {
    return !((await this.isPersonal()) && (await isFromOwnAccount(request)));
  }

  /** A personal server answers no foreign request at all, not even for its pages. */
  async screen(request: IncomingMessage): Promise<void> {
    const isLocal = isLocalRequest(request);
    if ((isLocal && hasAllowedOrigin(request, this.options.allowedOrigins)) || !(await this.isPersonal())) return;
    this.requireOrigin(request);
    throw new OntomicsError(
      'FORBIDDEN',
      'Until it has a token, Ontomics answers only requests made directly on its own machine. See `ontomics token create`.',
    );
  }

  requireOrigin(request: IncomingMessage): void {
    if (hasAllowedOrigin(request, this.options.allowedOrigins)) return;
    throw new OntomicsError(
      'FORBIDDEN',
      `Pages from ${quote(request.headers.origin!)} may not use this server. ONTOMICS_ALLOWED_ORIGINS lists those that may.`,
    );
  }

  /** The caller, given the value of an `Authorization` header. */
  async identify(request: IncomingMessage, authorization = request.headers.authorization): Promise<Caller> {
    const secret = /^Bearer +(\S+)$/i.exec(authorization?.trim() ?? '')?.[1];
    const digest = secret && digestOfSecret(secret);
    if (digest === this.ownerDigest) return OWNER;
    const token = digest && (await this.tokens.load(digest));
    if (token) return { name: token.name, role: token.role };
    if (await this.isPersonal()) {
      if (digest === this.linkDigest || (await isFromOwnAccount(request))) return OWNER;
      throw new OntomicsError('UNAUTHENTICATED', OTHER_ACCOUNT);
    }
    throw new OntomicsError(
      'UNAUTHENTICATED',
      secret
        ? 'This token is unknown, revoked or expired.'
        : 'This server needs a token: send `Authorization: Bearer TOKEN`, or set ONTOMICS_TOKEN for commands.',
    );
  }
}
