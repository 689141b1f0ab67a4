import type { Role } from '../generated/prisma/client.js';

export interface Caller {
  /** Of the token; null for whoever needs none. */
  name: string | null;
  role: Role;
}
