import { pino } from 'pino';
import { SETTINGS } from './settings.js';

const HIDDEN = '[hidden]';
const TOKEN = /ontomics_[0-9a-f]{16,}/g;
const PASSWORD_IN_ADDRESS = /(?<=:\/\/[^\s:/"\\]{0,100}:)[^\s"]{1,500}(?=@)|(?<=\bpassword=)[^\s&"\\]+/g;

/** Works on finished lines, so that it also covers what libraries put in their errors. */
export function hideSecrets(line: string): string {
  return line.replace(TOKEN, HIDDEN).replace(PASSWORD_IN_ADDRESS, HIDDEN);
}

/** Errors carry much else, such as a statement's values or a whole database client. */
function describeFault(fault: unknown): unknown {
  if (!(fault instanceof Error)) return { message: String(fault) };
  const { name, message, code, stack, cause } = fault as NodeJS.ErrnoException;
  return { name, message, code, stack, cause: cause instanceof Error ? cause.message : undefined };
}

/** One JSON object a line, on standard error. A bad level is left for `readSettings` to refuse. */
export const log = pino(
  {
    level: SETTINGS.logLevel.parse(process.env.ONTOMICS_LOG_LEVEL?.trim() ?? '') ?? SETTINGS.logLevel.otherwise,
    messageKey: 'message',
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { fault: describeFault },
    hooks: { streamWrite: hideSecrets },
  },
  // A log that cannot be written, as on a full disk, must not end the server.
  pino.destination({ fd: 2, sync: true, maxLength: 2 ** 20 }).on('error', () => undefined),
);

/** Reports a fault to the operator. Clients are told only that one happened. */
export function logFault(context: string, fault: unknown): void {
  log.error({ fault }, context);
}
