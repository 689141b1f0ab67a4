// A store's address is all that its workers and threads are told, so it also carries what was found out at the start.

type Parameter = 'ontomics_schema' | 'ontomics_folder' | 'sslmode' | 'sslrootcert' | 'uselibpqcompat';

export function parameterOf(url: string, name: Parameter): string | undefined {
  return new URLSearchParams(/\?.*/s.exec(url)?.[0]).getAll(name).at(-1);
}

export function withParameter(url: string, name: Parameter, value: string | undefined): string {
  return value ? `${url}${url.includes('?') ? '&' : '?'}${name}=${encodeURIComponent(value)}` : url;
}

/** Where a store's tables are, and graphile-worker's. A role with a schema of its own may not be able to add another. */
export function schemasOf(url: string): { tables: string; queue: string } {
  const tables = parameterOf(url, 'ontomics_schema') ?? 'public';
  return { tables, queue: tables === 'public' ? 'graphile_worker' : tables };
}
