import express, { Router } from 'express';
import { packagePath } from '../packageFiles.js';

/** The pages' own files, which hold no data. */
export function pageRoutes(): Router {
  return Router()
    .get('/graphiql', (_request, response) =>
      response.sendFile('index.html', { root: packagePath('dist/web/graphiql') }),
    )
    .use('/graphiql', express.static(packagePath('dist/web/graphiql')))
    .get('/', (_request, response) => response.redirect('/graphiql'));
}
