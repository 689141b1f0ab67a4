import type { Token } from '../../generated/prisma/client.js';
import type { Caller } from '../access/roles.js';

export type TokenModel = Token;
export type ViewerModel = Caller;
