/** PostgreSQL's connection exceptions, shutdowns and full house, and Prisma's codes for the same. */
const CODES = /^(08...|57P0[1-35]|53300|P100[128]|P1017|P2024|P2037|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT)$/;
/** What pg and Prisma say where they give no code. */
const MESSAGES =
  /^Connection terminated|encountered a connection error|timeout exceeded when trying to connect|DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections/;

interface DriverError {
  code?: string;
  originalCode?: string;
  syscall?: string;
  message?: string;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

/** Whether an error says that the database could not be reached, or broke off, rather than that a statement was wrong. */
export function isUnavailable(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code, originalCode = code, syscall, message, cause, meta } = error as DriverError;
  return (
    syscall === 'connect' ||
    syscall === 'getaddrinfo' ||
    CODES.test(originalCode ?? '') ||
    MESSAGES.test(message ?? '') ||
    isUnavailable(cause ?? meta?.driverAdapterError)
  );
}
