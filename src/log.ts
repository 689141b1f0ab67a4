/** Reports a fault to the operator. Clients are told only that one happened. */
export function logFault(context: string, fault: unknown): void {
  console.error(`${new Date().toISOString()} ${context}:`, fault);
}
