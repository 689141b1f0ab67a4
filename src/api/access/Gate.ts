import type { IncomingMessage } from 'node:http';
import DataLoader from 'dataloader';
import type { Token } from '../../generated/prisma/client.js';
import { OntomicsError } from '../../OntomicsError.js';
import type { Database } from '../../store/Store.js';
import { digestOfSecret, findActiveTokens, hasTokens, newSecret } from '../../store/tokens.js';
import { quote } from '../../wording.js';
import { hasAllowedOrigin, isLocalRequest } from './origins.js';
import type { Caller } from './roles.js';

const OWNER: Caller = { name: null, role: 'ADMIN' };

export interface GateOptions {
  /** Whether local requests need no token while the store has none. */
  mayBeOpen: boolean;
  allowedOrigins: readonly string[];
}

/** Decides who a request is from. It asks the store every time, so a change of tokens holds at once in all servers. */
export class Gate {
  /** Stands for an admin's token while this process lives. Only whoever can reach the store itself is told it. */
  readonly ownerKey = newSecret();
  private readonly ownerDigest = digestOfSecret(this.ownerKey);
  private readonly tokens: DataLoader<string, Token | undefined>;

  constructor(
    private readonly db: Database,
    private readonly options: GateOptions,
  ) {
    this.tokens = new DataLoader((digests) => findActiveTokens(db, digests), { cache: false });
  }

  async isOpen(): Promise<boolean> {
    return this.options.mayBeOpen && !(await hasTokens(this.db));
  }

  /** An open server answers no foreign request at all, not even for its pages. */
  async screen(request: IncomingMessage): Promise<void> {
    const isLocal = isLocalRequest(request);
    if ((isLocal && hasAllowedOrigin(request, this.options.allowedOrigins)) || !(await this.isOpen())) return;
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
    if (secret) {
      const digest = digestOfSecret(secret);
      if (digest === this.ownerDigest) return OWNER;
      const token = await this.tokens.load(digest);
      if (token) return { name: token.name, role: token.role };
    }
    if (isLocalRequest(request) && (await this.isOpen())) return OWNER;
    throw new OntomicsError(
      'UNAUTHENTICATED',
      secret
        ? 'This token is unknown, revoked or expired.'
        : 'This server needs a token: send `Authorization: Bearer TOKEN`, or set ONTOMICS_TOKEN for commands.',
    );
  }
}
