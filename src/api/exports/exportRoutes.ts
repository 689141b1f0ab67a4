import { type Request, type Response, Router } from 'express';
import type { Context } from '../Context.js';

export function exportRoutes(contextOf: (request: Request, response: Response) => Context): Router {
  void contextOf;
  return Router();
}
