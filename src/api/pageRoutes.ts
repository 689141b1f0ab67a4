import express, { type RequestHandler, Router } from 'express';
import { packagePath } from '../base/packageFiles.js';

/** The addresses that the dashboard's own router takes. */
const DASHBOARD_PATHS = /^\/($|(datasets|genes|imports?|new|runs|search|terms)(\/|$))/;

const OWN_FILES_ONLY = [
  "default-src 'none'",
  "script-src 'self'",
  "connect-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
];
const DASHBOARD_POLICY = [...OWN_FILES_ONLY, "style-src 'self'", "font-src 'self'"];
// GraphiQL's editor writes style elements, and its fonts are part of its style sheet.
const GRAPHIQL_POLICY = [...OWN_FILES_ONLY, "style-src 'self' 'unsafe-inline'", "font-src 'self' data:"];

function page(name: string, policy: string[]): RequestHandler {
  const headers = { 'Content-Security-Policy': policy.join('; '), 'X-Content-Type-Options': 'nosniff' };
  return (_request, response) => response.sendFile('index.html', { root: packagePath(`dist/web/${name}`), headers });
}

/** An asset's name holds a hash of its content, so a browser may keep it. */
function assets(name: string): RequestHandler {
  return express.static(packagePath(`dist/web/${name}/assets`), { immutable: true, maxAge: '1y' });
}

/** The pages' own files, which hold no data. */
export function pageRoutes(): Router {
  return Router()
    .get('/graphiql', page('graphiql', GRAPHIQL_POLICY))
    .use('/graphiql/assets', assets('graphiql'))
    .get(DASHBOARD_PATHS, page('dashboard', DASHBOARD_POLICY))
    .use('/assets', assets('dashboard'));
}
